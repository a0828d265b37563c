import Platform

/// The icon files for sites. The user's own come before those that were fetched.
package struct IconLibrary: Sendable {
    private let ownFolder: String
    let fetchedFolder: String
    package init(_ locations: Locations) {
        ownFolder = locations.ownIcons
        fetchedFolder = locations.fetchedIcons
    }

    package func file(for site: Site) -> String? { ownFile(for: site) ?? fetchedFile(for: site) }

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
