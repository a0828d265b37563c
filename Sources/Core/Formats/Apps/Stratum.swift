import Accounts
import Crypto
import Names

/// The backup of Stratum, which was once called Authenticator Pro.
enum Stratum: JSONFormat {
    static let app = "Stratum"
    private static let signature = "AUTHENTICATORPRO".utf8
    private static let legacySignature = "AuthenticatorPro".utf8
    private static let types = [1: "hotp", 2: "totp", 3: "motp", 4: "steam", 5: "yandex"]
    private static let algorithms = [0: "SHA1", 1: "SHA256", 2: "SHA512"]

    static func recognises(_ root: Fields) -> Bool { root.has("Authenticators") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let icons = root.names(in: "CustomIcons", id: "Id", name: "Data").compactMapValues(
            IconPicture.init(base64:))
        let groups = groupsByKey(in: root)
        try builder.add(root.list("Authenticators"), titles: ["Issuer", "Username"]) { fields in
            let scheme = try Scheme(name: types[fields.number("Type") ?? 2] ?? "")
            let keyText = try fields.requiredText("Secret")
            let credential = try Credential(
                key: scheme == .motp ? Secret(keyText.utf8) : fields.base32("Secret"), scheme: scheme,
                algorithm: Algorithm(name: algorithms[fields.number("Algorithm") ?? 0] ?? ""),
                digits: fields.number("Digits") ?? 6, period: fields.number("Period") ?? 30,
                pin: fields.text("Pin").map { Secret($0.utf8) })
            var entry = Entry(
                try Account(
                    credential: credential, issuer: fields.text("Issuer") ?? "",
                    name: fields.text("Username") ?? "",
                    counter: fields.counter(for: scheme, "Counter")))
            entry.account.details.join(groups: groups[keyText] ?? [])
            entry.passLastShownCode()
            entry.position = fields.value("Ranking")
            // Without the @, it names one of the app's own pictures, which the file does not hold.
            if let icon: String = fields.value("Icon"), icon.hasPrefix("@") {
                entry.setIcon(icons[String(icon.dropFirst())])
            }
            return entry
        }
    }

    private static func groupsByKey(in root: Fields) -> [String: [String]] {
        let names = root.names(in: "Categories", id: "Id", name: "Name")
        var groups: [String: [String]] = [:]
        for link in root.objects("AuthenticatorCategories") {
            guard let key: String = link.value("AuthenticatorSecret"),
                let name = names[link.value("CategoryId") ?? ""]
            else { continue }
            groups[key, default: []].append(name)
        }
        return groups
    }

    static func recognises(encrypted bytes: [UInt8]) -> Bool {
        bytes.starts(with: signature) || bytes.starts(with: legacySignature)
    }

    static func read(encrypted bytes: [UInt8], into builder: inout ImportBuilder) throws {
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
        try read(builder.document(decrypted: plaintext).fields(), into: &builder)
    }
}
