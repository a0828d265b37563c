import Accounts
import BackupPolicy
import Crypto
internal import FoundationEssentials
import Gets
import Support

/// A master key and the slot in which a password wraps it. Together they write vaults that the password
/// opens, and the password cannot be had from them.
package struct AegisKey: Codable, Sendable {
    let masterKey: MasterKey
    let slot: Aegis.Slot

    package init(password: String) throws {
        guard !password.isEmpty else { throw Failure.emptyPassword }
        var bytes = randomBytes(32)
        defer { bytes.wipe() }
        masterKey = MasterKey(secret: Secret(bytes))
        slot = try Aegis.Slot(masterKey: bytes, password: password)
    }

    /// A warning if the password is short enough to be guessed by whoever gets the file.
    package static func warning(about password: String) -> Message? {
        password.count < 10
            ? "that password is short enough to be guessed by whoever gets a copy of your accounts; a few words are safer"
            : nil
    }

    /// Recovers the key that wrote one of our backups.
    package init(of vault: SealedVault, password: String) throws {
        masterKey = try vault.masterKey(password: password)
        slot = try vault.onlySlot()
    }

    /// Encrypts the contents, and returns the text of the backup file.
    package func seal(_ contents: BackupContents) throws -> String {
        let entries = contents.accounts.filter(\.suitsAegis)
        return try Aegis.write(
            entries, pictures: contents.pictures, catches: StoredCatches.encode(contents.catches),
            backup: Aegis.BackupSection(contents, besidePicturesOf: entries), key: self)
    }

    /// Decrypts a backup. Returns nil if another key wrote it, or it has been changed.
    package func open(_ vault: SealedVault) throws -> BackupContents? {
        try vault.decrypted(with: masterKey).map(BackupContents.init)
    }

}

/// The key that encrypts an Aegis vault's entries. It stays the same when the password changes.
package struct MasterKey: Equatable, Sendable {
    let secret: Secret
}

extension MasterKey: Codable {
    package init(from decoder: any Decoder) throws {
        guard var bytes = [UInt8](hex: try String(from: decoder)), bytes.count == 32 else {
            throw Failure.badInput("its key is damaged")
        }
        defer { bytes.wipe() }
        secret = Secret(bytes)
    }

    package func encode(to encoder: any Encoder) throws {
        try secret.withBytes { $0.hex }.encode(to: encoder)
    }
}

extension Aegis {
    struct Parameters: Codable {
        let nonce: String
        let tag: String

        init(_ box: SealedBox) {
            nonce = box.nonce.hex
            tag = box.tag.hex
        }
    }

    /// A password slot, with the same scrypt costs that Aegis uses.
    struct Slot: Codable {
        private enum CodingKeys: String, CodingKey {
            case type, uuid, n, r, p, repaired, salt, key
            case keyParameters = "key_params"
        }

        private var type = passwordSlot
        private var uuid = UUID().uuidString.lowercased()
        private var n = 32768
        private var r = 8
        private var p = 1
        /// Tells Aegis that the whole password was used. An old version of Aegis got that wrong.
        private var repaired = true
        private let salt: String
        private let key: String
        private let keyParameters: Parameters

        init(masterKey: [UInt8], password: String) throws {
            let salt = randomBytes(32)
            let derived = try KeyDerivation.scrypt(salt: salt, n: n, r: r, p: p).key(from: password)
            let sealed = try SealedBox(sealing: masterKey, with: derived)
            self.salt = salt.hex
            key = sealed.ciphertext.hex
            keyParameters = Parameters(sealed)
        }
    }
}
