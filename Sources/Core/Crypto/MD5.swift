import CGcrypt
import Support

/// Computes MD5, which only mOTP needs. It is not an `Algorithm`, since no HOTP or TOTP account may use it.
package func md5(of message: [UInt8]) throws(Failure) -> [UInt8] {
    Gcrypt.start()
    var handle: gcry_md_hd_t?
    let code = gcry_md_open(&handle, CInt(GCRY_MD_MD5.rawValue), 0)
    defer { gcry_md_close(handle) }
    // libgcrypt has no MD5 in FIPS mode.
    guard code == 0 else { throw Failure(.md5Refused, ["reason": String(cString: gcry_strerror(code))]) }
    gcry_md_write(handle, message, message.count)
    return Array(UnsafeRawBufferPointer(start: gcry_md_read(handle, 0), count: 16))
}
