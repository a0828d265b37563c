import Accounts
import Platform
import Support

/// The pictures of accounts' icons, each in a file that is named by its hash. A keyring is no place for them.
package struct PictureFolder: Sendable {
    private let folder: String

    package init(_ locations: Locations) { folder = locations.pictures }

    /// The file need not be there: a synced keyring brings the hash alone.
    package func path(of hash: IconHash) -> String { "\(folder)/\(hash.hex)" }

    package func has(_ hash: IconHash?) -> Bool { hash.map { Files.exists(path(of: $0)) } ?? false }

    /// Comes before the accounts that show them are saved, so that whoever hears of those finds the files.
    package func store(_ pictures: some Sequence<IconPicture>) throws(Failure) {
        for picture in pictures where self.picture(picture.hash) == nil {
            try Files.save(picture.bytes, to: path(of: picture.hash))
        }
    }

    /// Those that are here.
    package func pictures(of accounts: [Account]) -> IconPictures {
        var pictures = IconPictures()
        for hash in Set(accounts.compactMap(\.details.icon)) { pictures[hash] = picture(hash) }
        return pictures
    }

    /// A file that is damaged or unreadable counts as absent. An icon is never worth a backup that is not made.
    private func picture(_ hash: IconHash) -> IconPicture? {
        let bytes = try? Files.readIfPresent(path(of: hash), limit: IconPicture.mostBytes)
        guard let bytes, let picture = try? IconPicture(bytes), picture.hash == hash else { return nil }
        return picture
    }
}
