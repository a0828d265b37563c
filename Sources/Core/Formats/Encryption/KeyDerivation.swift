import CGcrypt
import CSodium
import Crypto
import Support

/// How a password becomes a 32-byte key. The costs come from the file, so they are checked first.
enum KeyDerivation {
    case sha256
    case pbkdf2(Algorithm, salt: [UInt8], rounds: Int)
    case scrypt(salt: [UInt8], n: Int, r: Int, p: Int)
    case argon2id(salt: [UInt8], kibibytes: Int, passes: Int, lanes: Int)

    /// The most PBKDF2 rounds: five times the most that Bitwarden lets one choose.
    static let mostRounds = 10_000_000
    /// The most bytes filled over all passes: four times Ente's costliest setting.
    private static let mostWork = Double(16 << 30)
    private static let keyLength = 32

    /// Refuses what would need too much memory, or together too much time.
    static func checkCost(of derivations: [KeyDerivation]) throws {
        let costs = try derivations.map { try $0.cost() }
        guard costs.allSatisfy({ $0.bytes < Double(Limits.keyDerivationBytes) }) else {
            throw Unreadable(
                .refused,
                saying: "deriving its key needs memory at or past the limit of {size} GiB",
                ["size": Limits.keyDerivationBytes >> 30]
            )
        }
        guard costs.map(\.share).reduce(0, +) <= 1 else {
            throw Unreadable(
                .refused,
                saying:
                    "deriving its key takes far more work than any real export; the limit is {rounds} rounds, or {size} GiB over all passes",
                ["rounds": mostRounds, "size": Int(mostWork) >> 30])
        }
    }

    /// Returns the memory needed, and the share of the allowed work. They are Doubles so as not to overflow.
    private func cost() throws(Failure) -> (bytes: Double, share: Double) {
        switch self {
        case .sha256:
            return (0, 0)
        case .pbkdf2(_, let salt, let rounds) where rounds > 0 && !salt.isEmpty:
            return (0, Double(rounds) / Double(Self.mostRounds))
        case .scrypt(_, let n, let r, let p) where n > 1 && n.nonzeroBitCount == 1 && r > 0 && p > 0:
            // Each of its `p` runs fills the memory and reads it back, at half Argon2's speed.
            let block = 128 * Double(r)
            return (
                block * (Double(n) + Double(p)), 4 * block * max(Double(n), 64) * Double(p) / Self.mostWork
            )
        case .argon2id(let salt, let kibibytes, let passes, let lanes)
        where salt.count >= 8 && passes > 0 && (1...255).contains(lanes) && kibibytes >= 8 * lanes:
            return (1024 * Double(kibibytes), 1024 * Double(kibibytes) * Double(passes) / Self.mostWork)
        default:
            throw .badInput("the settings for deriving its key are impossible")
        }
    }

    func key(from password: String) throws(Unreadable) -> Secret {
        var password = Array(password.utf8)
        var key = [UInt8](repeating: 0, count: Self.keyLength)
        defer {
            password.wipe()
            key.wipe()
        }
        Gcrypt.start()
        guard sodium_init() >= 0, derive(&key, from: password) else {
            throw Unreadable(.refused, saying: "its key could not be derived, most likely for lack of memory")
        }
        return Secret(key)
    }

    private func derive(_ key: inout [UInt8], from password: [UInt8]) -> Bool {
        let length = key.count
        switch self {
        case .sha256:
            key = password.withUnsafeBytes(Algorithm.sha256.digest)
            return true
        case .pbkdf2(let hash, let salt, let rounds):
            let kind = CInt(GCRY_KDF_PBKDF2.rawValue)
            return gcry_kdf_derive(
                password, password.count, kind, hash.gcryptID, salt, salt.count, UInt(rounds), length, &key)
                == 0
        case .scrypt(let salt, let n, let r, let p):
            // libgcrypt's scrypt has no `r`.
            return crypto_pwhash_scryptsalsa208sha256_ll(
                password, password.count, salt, salt.count, UInt64(n), UInt32(r), UInt32(p), &key, length)
                == 0
        case .argon2id(let salt, let kibibytes, let passes, lanes: 1)
        where salt.count == crypto_pwhash_saltbytes():
            // libsodium supports only one lane and this salt length, but is much faster at Ente's 1 GiB.
            return password.withUnsafeBytes { bytes in
                guard let text = bytes.bindMemory(to: CChar.self).baseAddress else { return false }
                return crypto_pwhash(
                    &key, UInt64(length), text, UInt64(bytes.count), salt, UInt64(passes), kibibytes << 10,
                    crypto_pwhash_alg_argon2id13()) == 0
            }
        case .argon2id(let salt, let kibibytes, let passes, let lanes):
            var handle: gcry_kdf_hd_t?
            let settings = [length, passes, kibibytes, lanes].map { UInt($0) }
            let opened = gcry_kdf_open(
                &handle, CInt(GCRY_KDF_ARGON2.rawValue), CInt(GCRY_KDF_ARGON2ID.rawValue), settings,
                UInt32(settings.count), password, password.count, salt, salt.count, nil, 0, nil, 0)
            guard opened == 0 else { return false }
            defer { gcry_kdf_close(handle) }
            return gcry_kdf_compute(handle, nil) == 0 && gcry_kdf_final(handle, length, &key) == 0
        }
    }
}
