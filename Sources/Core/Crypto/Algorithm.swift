import CGcrypt
import Support

package enum Gcrypt {
    private static let started: Void = checkem_gcrypt_start()

    /// Initialises libgcrypt. Call it before any use, including libsecret's. Later calls do nothing.
    package static func start() { started }
}

package enum Algorithm: String, CaseIterable, Sendable {
    case sha1 = "SHA1"
    case sha224 = "SHA224"
    case sha256 = "SHA256"
    case sha384 = "SHA384"
    case sha512 = "SHA512"

    /// Parses an algorithm's name, in spellings such as `sha-256`, `HmacSHA256` and `Algorithm.sha256`.
    package init(name: String) throws(Failure) {
        var bare = Substring(name.uppercased().filter { $0.isLetter || $0.isNumber })
        for prefix in ["ALGORITHM", "HMAC"] where bare.hasPrefix(prefix) { bare.removeFirst(prefix.count) }
        guard let algorithm = Algorithm(rawValue: String(bare)) else {
            // Only a known name is repeated: in a mangled URI the value could be the key.
            throw bare == "MD5" ? Failure(.md5Unsupported) : Failure(.unknownAlgorithm)
        }
        self = algorithm
    }

    package var gcryptID: CInt {
        let id =
            switch self {
            case .sha1: GCRY_MD_SHA1
            case .sha224: GCRY_MD_SHA224
            case .sha256: GCRY_MD_SHA256
            case .sha384: GCRY_MD_SHA384
            case .sha512: GCRY_MD_SHA512
            }
        return CInt(id.rawValue)
    }

    package func digest(of bytes: UnsafeRawBufferPointer) -> [UInt8] {
        Gcrypt.start()
        var digest = [UInt8](repeating: 0, count: Int(gcry_md_get_algo_dlen(gcryptID)))
        gcry_md_hash_buffer(gcryptID, &digest, bytes.baseAddress, bytes.count)
        return digest
    }
}
