import Accounts
import Context
import Crypto
import Formats
import Merging
import Names
import PhoneSync
import Platform
import Support
import Vault

/// The keyring item of a followed folder (docs/storage.md).
struct PhoneLink: Codable, Equatable {
    private var key: MasterKey?
    private var password: String?
    var slots: Set<String> = []
    /// Which of Ente's profiles is followed, since several can share a folder.
    var profile: String?
    var log = PhoneFileLog()
    var snapshot = PhoneSnapshot()

    var phoneKey: PhoneKey {
        get { key.map(PhoneKey.master) ?? .password(password ?? "") }
        set {
            key = if case .master(let key) = newValue { key } else { nil }
            password = if case .password(let password) = newValue { password } else { nil }
        }
    }

    /// Whether each backup takes seconds to open, since its key has to be derived anew.
    var isSlow: Bool { key == nil }
}

/// The links of the followed folders, by their paths.
struct PhoneLinks {
    let vault: Vault

    func link(to path: String) throws -> PhoneLink? { try vault.key(.followKey, id: Self.id(of: path)) }

    func store(_ link: PhoneLink, for path: String) throws {
        try vault.setKey(link, .followKey, id: Self.id(of: path))
    }

    func delete(for path: String) throws { try vault.deleteKey(.followKey, id: Self.id(of: path)) }

    /// The fingerprints of the keys that these folders' phones have. A link that cannot be read has a failure of
    /// its own, when its folder is followed.
    func keys(in folders: [String], withMachines: Bool = true) -> Set<UInt64> {
        let links = folders.compactMap { try? link(to: $0) }
        return Set(links.filter { withMachines || !$0.log.isOfMachine }.flatMap(\.snapshot.keys))
    }

    /// A hash of the path, since an item's attributes can be read while the keyring is locked.
    private static func id(of path: String) -> String {
        Array(Paths.portable(path).utf8).withUnsafeBytes(Algorithm.sha256.digest).leadingWord.padded(
            to: 16, radix: 16)
    }
}

/// Which accounts a followed phone has too.
package struct PhoneKeys: Equatable, Sendable {
    private let fingerprints: Set<UInt64>

    /// Nil while no phone is followed.
    package init?(_ context: Context) {
        let folders = context.backupStatus.followedFolders
        guard !folders.isEmpty else { return nil }
        fingerprints = PhoneLinks(vault: context.vault).keys(in: folders)
    }

    package func contains(_ account: AccountInfo) -> Bool {
        fingerprints.contains(account.fingerprint)
    }
}
