import CGcrypt
import Crypto
import Formats
import Platform
import Support

/// The RSA key that signs the extension for Chromium, and from which its id follows. It is made on the user's machine, and
/// kept so that an upgrade is the same extension.
struct PackingKey {
    private static let modulusBytes = 256
    private static let mostFileBytes = 16 << 10
    /// The DER of a public key with such a modulus and the exponent 65537, before and after the modulus.
    private static let derStart: [UInt8] = [
        0x30, 0x82, 0x01, 0x22, 0x30, 0x0D, 0x06, 0x09, 0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x01, 0x01,
        0x05, 0x00, 0x03, 0x82, 0x01, 0x0F, 0x00, 0x30, 0x82, 0x01, 0x0A, 0x02, 0x82, 0x01, 0x01, 0x00,
    ]
    private static let derEnd: [UInt8] = [0x02, 0x03, 0x01, 0x00, 0x01]

    /// As an X.509 SubjectPublicKeyInfo.
    let publicHalf: [UInt8]
    private let key: Expression

    init(keptAt path: String) throws {
        Gcrypt.start()
        if let stored = try Files.readIfPresent(path, limit: Self.mostFileBytes) {
            do { key = try Expression(stored) } catch { throw Failure(error).at(path.printable) }
        } else {
            let request = try Expression(Array("(genkey (rsa (nbits 4:2048) (rsa-use-e 5:65537)))".utf8))
            key = try Expression { gcry_pk_genkey($0, request.handle) }
            try Files.save(key.bytes, to: path)
        }
        let modulus = try key.number("n", bytes: Self.modulusBytes)
        publicHalf = Self.derStart + modulus + Self.derEnd
    }

    /// Chromium writes it in hexadecimal, with the letters a to p for digits.
    var extensionID: String {
        String(decoding: id.flatMap { [$0 >> 4, $0 & 0xF] }.map { UInt8(ascii: "a") + $0 }, as: UTF8.self)
    }

    /// A zip archive as a signed package, in version 3 of Chromium's format.
    func crx(of archive: [UInt8]) throws -> [UInt8] {
        let signedHeader = Protobuf.message([(1, .bytes(id[...]))])
        let signature = try sign(
            Array("CRX3 SignedData\0".utf8) + word(signedHeader.count) + signedHeader + archive)
        let proof = Protobuf.message([(1, .bytes(publicHalf[...])), (2, .bytes(signature[...]))])
        let header = Protobuf.message([(2, .bytes(proof[...])), (10000, .bytes(signedHeader[...]))])
        return [Array("Cr24".utf8), word(3), word(header.count), header, archive].flatMap(\.self)
    }

    private var id: [UInt8] { Array(publicHalf.withUnsafeBytes(Algorithm.sha256.digest).prefix(16)) }

    private func word(_ number: Int) -> [UInt8] {
        withUnsafeBytes(of: UInt32(number).littleEndian, Array.init)
    }

    private func sign(_ message: [UInt8]) throws -> [UInt8] {
        let digest = message.withUnsafeBytes(Algorithm.sha256.digest)
        let data = try Expression(Array("(data (flags pkcs1) (hash sha256 #\(digest.hex)#))".utf8))
        return try Expression { gcry_pk_sign($0, data.handle, key.handle) }.number(
            "s", bytes: Self.modulusBytes)
    }
}

/// Owns one of libgcrypt's S-expressions.
private final class Expression {
    let handle: gcry_sexp_t?

    init(_ make: (UnsafeMutablePointer<gcry_sexp_t?>) -> gcry_error_t) throws {
        var made: gcry_sexp_t?
        let status = make(&made)
        guard status == 0 else { throw Failure(.reported, ["text": String(cString: gcry_strerror(status))]) }
        handle = made
    }

    convenience init(_ bytes: [UInt8]) throws { try self.init { gcry_sexp_new($0, bytes, bytes.count, 1) } }

    deinit { gcry_sexp_release(handle) }

    var bytes: [UInt8] {
        let format = CInt(GCRYSEXP_FMT_CANON.rawValue)
        var bytes = [UInt8](repeating: 0, count: gcry_sexp_sprint(handle, format, nil, 0))
        let count = gcry_sexp_sprint(handle, format, &bytes, bytes.count)
        return Array(bytes.prefix(count))
    }

    /// The number with this name, big-endian and in exactly so many bytes.
    func number(_ name: String, bytes count: Int) throws -> [UInt8] {
        let part = gcry_sexp_find_token(handle, name, 0)
        defer { gcry_sexp_release(part) }
        var length = 0
        guard let data = gcry_sexp_nth_data(part, 1, &length) else { throw Failure(.packingKeyDamaged) }
        return Array(
            ([UInt8](repeating: 0, count: count) + UnsafeRawBufferPointer(start: data, count: length)).suffix(
                count))
    }
}
