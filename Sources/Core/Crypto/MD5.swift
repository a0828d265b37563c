import CGcrypt
import Support

/// For mOTP alone. It is no `Algorithm`, since no HOTP or TOTP account may use it.
package func md5(of message: [UInt8]) throws(Failure) -> [UInt8] {
    Gcrypt.start()
    var handle: gcry_md_hd_t?
    let code = gcry_md_open(&handle, CInt(GCRY_MD_MD5.rawValue), 0)
    defer { gcry_md_close(handle) }
    // In FIPS mode there is none.
    guard code == 0 else { throw Failure(.md5Refused, ["reason": String(cString: gcry_strerror(code))]) }
    gcry_md_write(handle, message, message.count)
    return Array(UnsafeRawBufferPointer(start: gcry_md_read(handle, 0), count: 16))
}
