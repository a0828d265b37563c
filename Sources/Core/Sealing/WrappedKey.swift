import CSodium
import Crypto
import Support

/// Keys by their ids.
package typealias KeysByID = [String: SealingKey]

/// What only the lock's password may loosen.
package struct LockTerms: Codable, Equatable, Sendable {
    /// The most seconds that the lock stays open, or 0 for no limit.
    package var after: Int
    /// Whether unsealed keys for backups count. They do only while the lock is being turned on or off.
    package var trustsPlainKeys: Bool

    package init(after: Int, trustsPlainKeys: Bool) {
        self.after = after
        self.trustsPlainKeys = trustsPlainKeys
    }
}

/// One key of the lock under its password, with every earlier key under it, as the keyring holds them
/// (docs/storage.md).
package struct WrappedKey: Codable, Equatable, Sendable {
    /// The memory and passes that Argon2id spends on one password attempt.
    package struct Cost: Codable, Equatable, Sendable {
        package static let usual: Cost = Cost(mebibytes: 256, passes: 3)

        let mebibytes: Int
        let passes: Int

        package init(mebibytes: Int, passes: Int) {
            self.mebibytes = mebibytes
            self.passes = passes
        }
    }

    private static let saltLength = 16
    private static let latestVersion = 2
    private static let termsLabel = "checkem terms"

    private let version: Int
    /// Only version 1 has it. It is part of the checksum there.
    private var generation: Int?
    private let cost: Cost
    private let salt: String
    private let key: String
    /// The earlier keys by their ids, each sealed by this one.
    private var earlier: [String: String]?
    private var terms: String?
    /// This key once more for each recovery key, by that key's id.
    private var recovery: [String: String]?
    /// A checksum, which tells a damaged item from a wrong password.
    private var check = ""

    /// Wraps a key. The password must be in NFC, so that it does not matter which keyboard types it.
    package init(_ key: SealingKey, id: String, password: String, earlier: KeysByID, cost: Cost)
        throws(Failure)
    {
        let salt = randomBytes(Self.saltLength)
        version = Self.latestVersion
        self.cost = cost
        self.salt = salt.base64
        self.key = try Self.derive(from: password, salt: salt, cost: cost)
            .seal(key.bytes, label: Self.label(id: id, version: version)).base64
        self.earlier = Dictionary(
            uniqueKeysWithValues: earlier.map {
                ($0, key.seal($1.bytes, label: Self.earlierLabel(id: $0)).base64)
            })
        check = digest
    }

    package init(parsing bytes: [UInt8]) throws(Failure) {
        struct Header: Decodable { let version: Int }
        let text = String(decoding: bytes, as: UTF8.self)
        guard try JSON.decode(Header.self, from: text).version <= Self.latestVersion else {
            throw Failure(.lockFromLaterVersion)
        }
        self = try JSON.decode(Self.self, from: text)
        guard version >= 1, check == digest, (1...1024).contains(cost.mebibytes),
            (1...16).contains(cost.passes),
            [UInt8](base64: salt.utf8)?.count == Self.saltLength
        else { throw Failure(.wrappedKeyDamaged) }
    }

    /// Whether it has neither terms nor earlier keys, and the items that it sealed do not name it.
    package var isVersion1: Bool { version == 1 }
    package var hasRecoveryKey: Bool { recovery?.isEmpty == false }
    package var earlierIDs: Set<String> { Set((earlier ?? [:]).keys) }

    /// Unwraps the key with the password or a recovery key. Returns nil if it is neither.
    package func open(id: String, password: String) throws(Failure) -> SealingKey? {
        if let bytes = RecoveryKey(typed: password)?.open(anyOf: recovery ?? [:]) {
            return SealingKey(Secret(bytes))
        }
        return try Self.derive(from: password, salt: [UInt8](base64: salt.utf8) ?? [], cost: cost)
            .openKey(key, label: Self.label(id: id, version: version))
    }

    package func earlierKeys(under key: SealingKey) -> KeysByID {
        var keys = KeysByID()
        for (id, box) in earlier ?? [:] { keys[id] = key.openKey(box, label: Self.earlierLabel(id: id)) }
        return keys
    }

    /// Nil if they are missing or have been tampered with.
    package func terms(under key: SealingKey) -> LockTerms? {
        terms.flatMap { [UInt8](base64: $0.utf8) }.flatMap { key.open($0, label: Self.termsLabel) }
            .flatMap { try? JSON.decode(LockTerms.self, from: String(decoding: $0, as: UTF8.self)) }
    }

    /// Sets the terms, and lets each of `recipients` open the key. What is so already stays as it is.
    package mutating func update(terms new: LockTerms, recipients: [RecoveryRecipient], under key: SealingKey)
        throws
    {
        if terms(under: key) != new {
            terms = key.seal(Array(try JSON.encode(new, style: .ascii).utf8), label: Self.termsLabel).base64
        }
        let missing = recipients.filter { recovery?[$0.id] == nil }
        if !missing.isEmpty { recovery = missing.boxes(of: key.bytes).merging(recovery ?? [:]) { $1 } }
    }

    private var digest: String {
        Array("\(generation ?? 0) \(cost.mebibytes) \(cost.passes) \(salt) \(key)".utf8)
            .withUnsafeBytes(Algorithm.sha256.digest).prefix(8).hex
    }

    /// The version is bound in, since an item of version 1 would be given new terms.
    private static func label(id: String, version: Int) -> String {
        version == 1 ? "checkem lock \(id)" : "checkem lock \(version) \(id)"
    }

    private static func earlierLabel(id: String) -> String { "checkem earlier \(id)" }

    private static func derive(from password: String, salt: [UInt8], cost: Cost) throws(Failure) -> SealingKey
    {
        var bytes = [UInt8](repeating: 0, count: SealingKey.length)
        guard SealingKey.isStarted,
            crypto_pwhash(
                &bytes, UInt64(SealingKey.length), password, UInt64(password.utf8.count), salt,
                UInt64(cost.passes), cost.mebibytes << 20, crypto_pwhash_alg_argon2id13()) == 0,
            let key = SealingKey(Secret(bytes))
        else { throw Failure(.noMemoryForPassword, ["mebibytes": String(cost.mebibytes)]) }
        return key
    }
}

extension SealingKey {
    fileprivate var bytes: [UInt8] { secret.withBytes { Array($0) } }

    fileprivate func openKey(_ box: String, label: String) -> SealingKey? {
        open([UInt8](base64: box.utf8) ?? [], label: label).flatMap { SealingKey(Secret($0)) }
    }
}
