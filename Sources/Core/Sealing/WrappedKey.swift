import CSodium
import Crypto
import Support

/// The lock's key under its password, as the keyring holds it (docs/storage.md).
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

    private let version: Int
    /// A counter that goes up with each new password.
    package let generation: Int
    private let cost: Cost
    private let salt: String
    private let key: String
    /// A checksum, which tells a damaged item from a wrong password.
    private var check = ""

    /// Wraps a key. The password must be in NFC, so that it does not matter which keyboard types it.
    package init(_ key: SealingKey, id: String, password: String, generation: Int, cost: Cost) throws(Failure)
    {
        let salt = randomBytes(Self.saltLength)
        version = 1
        self.generation = generation
        self.cost = cost
        self.salt = salt.base64
        self.key = try Self.derive(from: password, salt: salt, cost: cost)
            .seal(key.secret.withBytes { Array($0) }, label: Self.label(id: id)).base64
        check = digest
    }

    package init(parsing bytes: [UInt8]) throws(Failure) {
        struct Header: Decodable { let version: Int }
        let text = String(decoding: bytes, as: UTF8.self)
        guard try JSON.decode(Header.self, from: text).version <= 1 else {
            throw Failure(.lockFromLaterVersion)
        }
        self = try JSON.decode(Self.self, from: text)
        guard version == 1, check == digest, (1...1024).contains(cost.mebibytes),
            (1...16).contains(cost.passes),
            (0..<Int(Int32.max)).contains(generation), [UInt8](base64: salt.utf8)?.count == Self.saltLength
        else { throw Failure(.wrappedKeyDamaged) }
    }

    /// Unwraps the key, or returns nil if the password is wrong.
    package func open(id: String, password: String) throws(Failure) -> SealingKey? {
        try Self.derive(from: password, salt: [UInt8](base64: salt.utf8) ?? [], cost: cost)
            .open([UInt8](base64: key.utf8) ?? [], label: Self.label(id: id)).flatMap {
                SealingKey(Secret($0))
            }
    }

    private var digest: String {
        Array("\(generation) \(cost.mebibytes) \(cost.passes) \(salt) \(key)".utf8)
            .withUnsafeBytes(Algorithm.sha256.digest).prefix(8).hex
    }

    private static func label(id: String) -> String { "checkem lock \(id)" }

    private static func derive(from password: String, salt: [UInt8], cost: Cost) throws(Failure) -> SealingKey
    {
        var bytes = [UInt8](repeating: 0, count: SealingKey.length)
        guard SealingKey.isStarted,
            crypto_pwhash(
                &bytes, UInt64(SealingKey.length), password, UInt64(password.utf8.count), salt,
                UInt64(cost.passes),
                cost.mebibytes << 20, crypto_pwhash_alg_argon2id13()) == 0,
            let key = SealingKey(Secret(bytes))
        else { throw Failure(.noMemoryForPassword, ["mebibytes": String(cost.mebibytes)]) }
        return key
    }
}
