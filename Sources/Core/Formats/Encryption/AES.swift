import CGcrypt
import Crypto
import Support

/// A message under AES-256-GCM.
struct SealedBox {
    private static let nonceLength = 12
    private static let tagLength = 16

    let nonce: [UInt8]
    let ciphertext: [UInt8]
    let tag: [UInt8]

    init(nonce: [UInt8], ciphertext: [UInt8], tag: [UInt8]) throws(Failure) {
        guard nonce.count >= Self.nonceLength, tag.count == Self.tagLength else {
            throw .cutShort
        }
        self.nonce = nonce
        self.ciphertext = ciphertext
        self.tag = tag
    }

    /// Splits the concatenated nonce, ciphertext and tag. If `nonce` is given, `combined` lacks it.
    init(combined: ArraySlice<UInt8>, nonce: [UInt8]? = nil) throws(Failure) {
        var rest = combined
        let nonce = if let nonce { nonce } else { try rest.take(Self.nonceLength) }
        try self.init(
            nonce: nonce, ciphertext: Array(rest.dropLast(Self.tagLength)),
            tag: Array(rest.suffix(Self.tagLength)))
    }

    init(sealing plaintext: [UInt8], with key: Secret) throws(Failure) {
        let nonce = randomBytes(Self.nonceLength)
        let cipher = try AES(GCRY_CIPHER_MODE_GCM, key: key, iv: nonce)
        var data = plaintext
        var tag = [UInt8](repeating: 0, count: Self.tagLength)
        try AES.check(gcry_cipher_encrypt(cipher.handle, &data, plaintext.count, nil, 0))
        try AES.check(gcry_cipher_gettag(cipher.handle, &tag, Self.tagLength))
        try self.init(nonce: nonce, ciphertext: data, tag: tag)
    }

    /// Decrypts the message. Returns nil if the key is wrong or the message has been changed.
    func open(with key: Secret, associated: String = "") throws(Failure) -> [UInt8]? {
        let cipher = try AES(GCRY_CIPHER_MODE_GCM, key: key, iv: nonce)
        try AES.check(gcry_cipher_authenticate(cipher.handle, associated, associated.utf8.count))
        let plaintext = try cipher.decrypt(ciphertext)
        return gcry_cipher_checktag(cipher.handle, tag, tag.count) == 0 ? plaintext : nil
    }
}

/// A message under AES-256-CBC with PKCS #7 padding.
struct PaddedBox {
    private static let block = 16

    let iv: [UInt8]
    let ciphertext: [UInt8]

    init(iv: [UInt8], ciphertext: [UInt8]) throws(Failure) {
        guard iv.count == Self.block, !ciphertext.isEmpty, ciphertext.count.isMultiple(of: Self.block) else {
            throw .cutShort
        }
        self.iv = iv
        self.ciphertext = ciphertext
    }

    /// Decrypts the message. Returns nil if the padding is wrong, which misses about one wrong key in 256.
    func open(with key: Secret) throws(Failure) -> [UInt8]? {
        let padded = try AES(GCRY_CIPHER_MODE_CBC, key: key, iv: iv).decrypt(ciphertext)
        guard let last = padded.last, (1...Self.block).contains(Int(last)),
            padded.suffix(Int(last)).allSatisfy({ $0 == last })
        else { return nil }
        return padded.dropLast(Int(last))
    }
}

/// Owns a libgcrypt cipher handle, for one message.
private struct AES: ~Copyable {
    let handle: gcry_cipher_hd_t?

    init(_ mode: gcry_cipher_modes, key: Secret, iv: [UInt8]) throws(Failure) {
        Gcrypt.start()
        var opened: gcry_cipher_hd_t?
        var code = gcry_cipher_open(&opened, CInt(GCRY_CIPHER_AES256.rawValue), CInt(mode.rawValue), 0)
        if code == 0 { code = key.withBytes { gcry_cipher_setkey(opened, $0.baseAddress, $0.count) } }
        if code == 0 { code = gcry_cipher_setiv(opened, iv, iv.count) }
        if code != 0 { gcry_cipher_close(opened) }
        try Self.check(code)
        handle = opened
    }

    deinit { gcry_cipher_close(handle) }

    func decrypt(_ ciphertext: [UInt8]) throws(Failure) -> [UInt8] {
        var data = ciphertext
        try Self.check(gcry_cipher_decrypt(handle, &data, ciphertext.count, nil, 0))
        return data
    }

    static func check(_ code: gcry_error_t) throws(Failure) {
        guard code == 0 else {
            throw Failure(
                saying: Message(
                    "libgcrypt's AES failed: {reason}", ["reason": String(cString: gcry_strerror(code))]))
        }
    }
}
