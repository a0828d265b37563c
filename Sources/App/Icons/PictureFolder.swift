import Accounts
import Crypto
import Platform
import Sealing
import Support

/// The pictures of accounts' icons. A keyring is no place for them, and on disk they would show which sites are
/// used. So each file is named and sealed by its account's key (docs/storage.md).
package struct PictureFolder: Sendable {
    package enum Kind: CaseIterable, Sendable {
        /// The account's own picture, byte for byte.
        case own
        /// A small PNG copy of that. A process that holds keys decodes nothing else.
        case preview
        /// The icon of its site, from the icon service.
        case fetched
    }

    private struct File {
        let path: String
        let key: SealingKey
    }

    private static let label = "checkem picture"
    /// Files are padded to a multiple of this. Most icons are smaller, so their sizes do not tell them apart.
    private static let block = 16 << 10

    private let locations: Locations

    package init(_ locations: Locations) { self.locations = locations }

    /// Whether the picture is on this machine. A synced keyring brings only its hash.
    package func has(_ kind: Kind, of account: Account) -> Bool {
        file(kind, of: account).map { Files.exists($0.path) } ?? false
    }

    /// Reads a picture. A damaged or unreadable one counts as absent, so that it never stops a backup.
    package func read(_ kind: Kind, of account: Account) -> [UInt8]? {
        guard let file = file(kind, of: account) else { return nil }
        return (try? Files.read(file.path, limit: 2 * IconPicture.mostBytes)).flatMap {
            file.key.open($0, label: Self.label, block: Self.block)
        }
    }

    package func write(_ bytes: [UInt8], as kind: Kind, of account: Account) throws(Failure) {
        guard let file = file(kind, of: account) else { return }
        try Files.save(file.key.seal(bytes, label: Self.label, block: Self.block), to: file.path)
    }

    /// The accounts' own pictures, as far as they are here.
    package func pictures(of accounts: [Account]) -> IconPictures {
        let pictures = accounts.compactMap { read(.own, of: $0).flatMap { try? IconPicture($0) } }
        return Dictionary(pictures.map { ($0.hash, $0) }) { first, _ in first }
    }

    /// Gives each account the picture that it names, unless it has that.
    package func store(_ pictures: IconPictures, for accounts: [Account]) throws(Failure) {
        for account in accounts {
            guard let picture = account.details.icon.flatMap({ pictures[$0] }), read(.own, of: account) == nil
            else { continue }
            try write(picture.bytes, as: .own, of: account)
        }
    }

    /// Copies an account's pictures for its new key, which names and seals them differently.
    package func copy(from old: Account, to new: Account) throws(Failure) {
        var same = old
        same.credential = new.credential
        for kind in Kind.allCases {
            if let bytes = read(kind, of: old) { try write(bytes, as: kind, of: same) }
        }
    }

    package func remove(of accounts: [Account], keeping others: [Account]) throws(Failure) {
        let keys = Set(accounts.map(\.credential.key))
        let kept = Set(others.filter { keys.contains($0.credential.key) }.flatMap(paths))
        for path in accounts.flatMap(paths) where !kept.contains(path) { try Files.remove(path) }
    }

    private func paths(of account: Account) -> [String] {
        Kind.allCases.compactMap { file($0, of: account)?.path }
    }

    /// The path and key of a picture. Nil if the account has no icon, or no site, of that kind.
    private func file(_ kind: Kind, of account: Account) -> File? {
        let subject = kind == .fetched ? account.site.domain : account.details.icon?.hex
        // The HMAC cannot fail, since the account was made with the same key.
        guard let subject, let hmac = try? HMAC(.sha512, key: account.credential.key) else { return nil }
        let tag = hmac.tag(of: Array("\(Self.label) \(kind) \(subject)".utf8))
        let folder = kind == .own ? locations.pictures : locations.cachedPictures
        return SealingKey(Secret(tag.prefix(32))).map {
            File(path: "\(folder)/\(tag.suffix(16).hex)", key: $0)
        }
    }
}
