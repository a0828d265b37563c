import Basics
import CGcrypt

package enum Gcrypt {
    private static let started: Void = checkem_gcrypt_start()

    /// Must come before any use of libgcrypt, libsecret's too. Calling it again is free.
    package static func start() { started }
}

package enum Algorithm: String, CaseIterable, Sendable {
    case sha1 = "SHA1"
    case sha224 = "SHA224"
    case sha256 = "SHA256"
    case sha384 = "SHA384"
    case sha512 = "SHA512"

    /// Also reads `sha-256`, `HmacSHA256` and `Algorithm.sha256`.
    package init(name: String) throws(Failure) {
        var bare = Substring(name.uppercased().filter { $0.isLetter || $0.isNumber })
        for prefix in ["ALGORITHM", "HMAC"] where bare.hasPrefix(prefix) { bare.removeFirst(prefix.count) }
        guard let algorithm = Algorithm(rawValue: String(bare)) else {
            // Only a known name is repeated: in a mangled URI the value could be the key.
            throw Failure(
                bare == "MD5"
                    ? "the algorithm MD5 is not supported"
                    : "the algorithm is none of SHA1, SHA224, SHA256, SHA384 and SHA512")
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

/// Owns a keyed libgcrypt handle, for any number of messages. libgcrypt wipes it on closing.
package struct HMAC: ~Copyable {
    private let handle: gcry_md_hd_t
    private let length: Int

    /// Fails only where libgcrypt does: in FIPS mode it refuses short keys.
    package init(_ algorithm: Algorithm, key: Secret) throws(Failure) {
        Gcrypt.start()
        var opened: gcry_md_hd_t?
        var code = gcry_md_open(&opened, algorithm.gcryptID, GCRY_MD_FLAG_HMAC.rawValue)
        if code == 0 { code = key.withBytes { gcry_md_setkey(opened, $0.baseAddress, $0.count) } }
        guard code == 0, let opened else {
            gcry_md_close(opened)
            throw Failure(
                "libgcrypt refuses this \(algorithm.rawValue) key: \(String(cString: gcry_strerror(code)))")
        }
        handle = opened
        length = Int(gcry_md_get_algo_dlen(algorithm.gcryptID))
    }

    deinit { gcry_md_close(handle) }

    package func tag(of message: [UInt8]) -> [UInt8] { message.withUnsafeBytes { Array(digest(of: $0)) } }

    /// The 31-bit value of RFC 4226's dynamic truncation, from which every code is cut.
    package func truncated(counter: UInt64) -> UInt32 {
        withUnsafeBytes(of: counter.bigEndian) { message in
            let digest = digest(of: message)
            let offset = Int(digest[length - 1] & 0xF)
            return digest.loadUnaligned(fromByteOffset: offset, as: UInt32.self).bigEndian & 0x7FFF_FFFF
        }
    }

    /// Valid until the next message.
    private func digest(of message: UnsafeRawBufferPointer) -> UnsafeRawBufferPointer {
        gcry_md_reset(handle)
        gcry_md_write(handle, message.baseAddress, message.count)
        return UnsafeRawBufferPointer(start: gcry_md_read(handle, 0), count: length)
    }
}
