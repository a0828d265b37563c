import CPSL
import Names

extension Origin {
    /// The part of the host that its owner has registered: "acme.co.uk" for login.acme.co.uk.
    package var domain: String { host.last?.isLetter == true ? host.registeredDomain ?? host : host }
}

extension AccountInfo {
    /// Whether it is known to be for another site, which this one may be posing as. An imported address need not be
    /// that of the page with the code, so only its domain counts.
    package func isForOtherSite(than site: Origin) -> Bool {
        !sites.isEmpty || !suggestedSites.isEmpty && !suggestedSites.contains { $0.domain == site.domain }
    }
}

extension Array where Element: Findable {
    /// The accounts that a site is likely to be for, and then the others. This suggests, and never pairs.
    package func likeliestFirst(for origin: Origin) -> [Element] {
        let domain = origin.domain
        let name = String(domain.prefix { $0 != "." })
        func rank(_ account: Element) -> Int {
            let known = account.info.sites + account.info.suggestedSites
            let fits = [
                known.contains(origin), known.contains { $0.domain == domain },
                account.site.themeNames.contains(name),
            ]
            return fits.firstIndex(of: true) ?? fits.count
        }
        return map { (rank: rank($0), account: $0) }.sorted { $0.rank < $1.rank }.map(\.account)
    }
}

extension String {
    /// A host's public suffix and the label before it.
    var registeredDomain: String? {
        withCString { psl_registrable_domain(psl_builtin(), $0).map { String(cString: $0) } }
    }
}
