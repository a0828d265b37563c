import Platform

/// The places where an account's icon may be, in the order in which they win.
package struct IconLibrary: Sendable {
    private let ownFolder: String
    let fetchedFolder: String
    private let themes: IconThemes

    package init(
        ownFolder: String = Paths.config + "/icons", fetchedFolder: String = Paths.cache + "/icons",
        themes: IconThemes = IconThemes()
    ) {
        self.ownFolder = ownFolder
        self.fetchedFolder = fetchedFolder
        self.themes = themes
    }

    package func icon(for site: Site) -> AccountIcon {
        let path = ownFile(for: site) ?? fetchedFile(for: site) ?? themes.file(named: site.themeNames)
        return path.map(AccountIcon.file) ?? .initial(site.initial)
    }

    /// `Proton Mail.PNG` does as well as `proton-mail.png`.
    func ownFile(for site: Site) -> String? {
        guard !site.slug.isEmpty else { return nil }
        return Files.entries(of: ownFolder).first { entry in
            guard let dot = entry.lastIndex(of: ".") else { return false }
            return [".svg", ".png", ".jpg", ".jpeg", ".ico", ".gif", ".webp"].contains(
                entry[dot...].lowercased())
                && Site(issuer: String(entry[..<dot]), name: "").slug == site.slug
        }.map { "\(ownFolder)/\($0)" }
    }

    func fetchedFile(for site: Site) -> String? {
        site.domain.map(cachePath).flatMap { Files.exists($0) ? $0 : nil }
    }

    func cachePath(for domain: String) -> String { "\(fetchedFolder)/\(domain).png" }
}
