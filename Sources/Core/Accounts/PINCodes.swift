import Crypto
import Support

// Yandex's and mOTP's codes, which are made from a key and a PIN. A wrong PIN gives wrong codes and no error.
extension Credential {
    /// Whether it can make no code until it is given a PIN.
    package var lacksPIN: Bool { scheme.hasPIN && pin == nil }

    package func with(pin text: String) throws(Failure) -> Credential {
        let pin = text.trimmed
        guard !pin.isEmpty else { throw Failure(.emptyPIN) }
        return try Credential(key: key, scheme: scheme, pin: Secret(pin.utf8))
    }

    /// Returns the 16 bytes of a Yandex key that count. Yandex prints a checksum and more after them.
    static func yandexKey(_ key: Secret) throws(Failure) -> Secret {
        guard [16, 26].contains(key.count) else { throw Failure(.badYandexKey) }
        return key.withBytes { Secret($0.prefix(16)) }
    }

    func yandexCode(step: UInt64) throws(Failure) -> String {
        var seed = try pinBytes() + key.withBytes { Array($0) }
        var hash = seed.withUnsafeBytes(Algorithm.sha256.digest)
        defer {
            seed.wipe()
            hash.wipe()
        }
        let derived = Secret(hash.dropFirst(hash[0] == 0 ? 1 : 0))
        let tag = try HMAC(.sha256, key: derived).tag(of: withUnsafeBytes(of: step.bigEndian, Array.init))
        let value = tag.dropFirst(Int(tag[tag.count - 1] & 0xF)).leadingWord & UInt64(Int64.max)
        let letters = sequence(first: value) { $0 / 26 }.prefix(digits).map {
            UInt8(ascii: "a") + UInt8($0 % 26)
        }
        return String(decoding: letters.reversed(), as: UTF8.self)
    }

    func motpCode(step: UInt64) throws(Failure) -> String {
        var message = try Array(String(step).utf8) + key.withBytes { Array($0) } + pinBytes()
        defer { message.wipe() }
        return try md5(of: message).prefix(digits / 2).hex
    }

    private func pinBytes() throws(Failure) -> [UInt8] {
        guard let pin else { throw Failure(.missingPIN) }
        return pin.withBytes { Array($0) }
    }
}
