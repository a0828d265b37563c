import Accounts
import Platform
import Support

/// Finds the picture to show for an account.
package struct IconLibrary: Sendable {
    private static let endings = [".svg", ".png", ".jpg", ".jpeg", ".ico", ".gif", ".webp"]

    private let folder: String
    private let pictures: PictureFolder

    package init(_ locations: Locations) {
        folder = locations.ownIcons
        pictures = PictureFolder(locations)
    }

    /// Returns the preview of the account's own picture, or else the user's file for its site, or else the fetched
    /// icon.
    package func picture(of account: Account) throws(Failure) -> [UInt8]? {
        if let preview = pictures.read(.preview, of: account) { return preview }
        guard let path = file(for: account.site) else { return pictures.read(.fetched, of: account) }
        return try Files.read(path, limit: Limits.importBytes)
    }

    /// Finds the user's own icon file for a site. `Proton Mail.PNG` does as well as `proton-mail.png`.
    func file(for site: Site) -> String? {
        guard !site.slug.isEmpty else { return nil }
        return Files.entries(of: folder).first { entry in
            guard let dot = entry.lastIndex(of: ".") else { return false }
            return Self.endings.contains(entry[dot...].lowercased())
                && Site(issuer: String(entry[..<dot]), name: "").slug == site.slug
        }.map { "\(folder)/\($0)" }
    }
}
