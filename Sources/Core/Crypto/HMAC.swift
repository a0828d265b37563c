import CGcrypt
import Support

/// Owns a keyed libgcrypt handle, for any number of messages. libgcrypt wipes it on closing.
package struct HMAC: ~Copyable {
    private let handle: gcry_md_hd_t
    private let length: Int

    /// Sets the key. It fails only where libgcrypt does, which refuses short keys in FIPS mode.
    package init(_ algorithm: Algorithm, key: Secret) throws(Failure) {
        Gcrypt.start()
        var opened: gcry_md_hd_t?
        var code = gcry_md_open(&opened, algorithm.gcryptID, GCRY_MD_FLAG_HMAC.rawValue)
        if code == 0 { code = key.withBytes { gcry_md_setkey(opened, $0.baseAddress, $0.count) } }
        guard code == 0, let opened else {
            gcry_md_close(opened)
            throw Failure(
                .keyRefused,
                ["algorithm": algorithm.rawValue, "reason": String(cString: gcry_strerror(code))])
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

    /// Computes the digest, which stays valid until the next call.
    private func digest(of message: UnsafeRawBufferPointer) -> UnsafeRawBufferPointer {
        gcry_md_reset(handle)
        gcry_md_write(handle, message.baseAddress, message.count)
        return UnsafeRawBufferPointer(start: gcry_md_read(handle, 0), count: length)
    }
}
