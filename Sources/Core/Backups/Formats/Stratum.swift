import Crypto
import OTP

/// Once called Authenticator Pro.
enum Stratum: JSONFormat {
    static let app = "Stratum"
    private static let signature = "AUTHENTICATORPRO".utf8
    private static let legacySignature = "AuthenticatorPro".utf8
    private static let types = [1: "hotp", 2: "totp", 3: "motp", 4: "steam", 5: "yandex"]
    private static let algorithms = [0: "SHA1", 1: "SHA256", 2: "SHA512"]

    static func recognises(_ root: Fields) -> Bool { root.has("Authenticators") }

    static func read(_ root: Fields, into builder: inout BackupBuilder) throws {
        try builder.add(root.list("Authenticators"), titles: ["Issuer", "Username"]) { entry in
            let scheme = try Credential.Scheme(name: types[entry.number("Type") ?? 2] ?? "")
            let credential = try Credential(
                key: entry.base32("Secret"), scheme: scheme,
                algorithm: Algorithm(name: algorithms[entry.number("Algorithm") ?? 0] ?? ""),
                digits: entry.number("Digits") ?? 6, period: entry.number("Period") ?? 30)
            return try Account(
                credential: credential, issuer: entry.text("Issuer") ?? "",
                name: entry.text("Username") ?? "",
                counter: entry.counter(for: scheme, "Counter"))
        }
    }

    static func recognises(encrypted bytes: [UInt8]) -> Bool {
        bytes.starts(with: signature) || bytes.starts(with: legacySignature)
    }

    static func read(encrypted bytes: [UInt8], into builder: inout BackupBuilder) throws {
        var rest = bytes.dropFirst(signature.count)
        let plaintext: [UInt8]?
        if bytes.starts(with: signature) {
            let derivation = KeyDerivation.argon2id(
                salt: try rest.take(16), kibibytes: 64 << 10, passes: 3, lanes: 4)
            plaintext = try SealedBox(combined: rest).open(with: builder.key(derivation))
        } else {
            let derivation = KeyDerivation.pbkdf2(.sha1, salt: try rest.take(20), rounds: 64_000)
            let unchecked = try PaddedBox(iv: rest.take(16), ciphertext: Array(rest)).open(
                with: builder.key(derivation))
            // Nothing authenticates this variant, but a wrong key or a changed block gives no UTF-8.
            plaintext = unchecked.flatMap { String(validating: $0, as: UTF8.self) == nil ? nil : $0 }
        }
        guard let plaintext else { throw Unreadable.wrongPasswordOrDamaged }
        try read(Node(decrypted: plaintext).fields(), into: &builder)
    }
}
