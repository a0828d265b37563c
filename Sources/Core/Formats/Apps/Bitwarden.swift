import Crypto
import Support

/// The JSON or CSV export of Bitwarden's password manager or its authenticator.
enum Bitwarden: JSONFormat {
    static let app = "Bitwarden"

    static func recognises(_ root: Fields) -> Bool {
        root.has("encrypted")
            && ["items", "data", "passwordProtected", validationField].contains(where: root.has)
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let vault =
            root.isTrue("encrypted")
            ? try builder.document(decrypted: decrypt(root, &builder)).fields() : root
        let folders = vault.names(in: "folders", id: "id", name: "name")
        let isAuthenticator = !vault.has("folders") && !vault.has("collections")
        try builder.add(vault.list("items"), titles: ["name"]) { item in
            guard let login = try item.object("login"), let totp = try login.text("totp") else { return nil }
            let entry = try Login(
                title: item.text("name"), username: login.text("username"), totp: totp,
                folder: folders[item.value("folderId") ?? ""], isFavourite: item.isTrue("favorite"),
                isTrashed: item.has("deletedDate"), addresses: login.objects("uris").map { $0.value("uri") }
            ).entry()
            return isAuthenticator ? withoutHTMLEscapes(entry) : entry
        }
    }

    /// Undoes the HTML escapes of Bitwarden's authenticator, which writes "AT&T" as "AT&amp;T".
    static func withoutHTMLEscapes(_ entry: Entry) -> Entry {
        let escapes = [
            ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&#x27;", "'"), ("&apos;", "'"),
            ("&amp;", "&"),
        ]
        func plain(_ text: String) -> String { escapes.reduce(text) { $0.replacing($1.0, with: $1.1) } }
        var entry = entry
        entry.account.issuer = plain(entry.account.issuer)
        entry.account.name = plain(entry.account.name)
        let prefix = entry.account.labelPrefix.map(plain)
        entry.account.labelPrefix = prefix == entry.account.issuer ? nil : prefix
        return entry
    }

    private static let validationField = "encKeyValidation_DO_NOT_EDIT"

    private static func decrypt(_ root: Fields, _ builder: inout ImportBuilder) throws -> [UInt8] {
        guard root.isTrue("passwordProtected") else {
            throw Unreadable(
                .refused,
                saying: "this Bitwarden export is restricted to its account, and no password opens it",
                hint: "export again, and choose \"Password protected\"")
        }
        let derivation = try derivation(of: root)
        try KeyDerivation.checkCost(of: [derivation])
        let data = try CipherString(root.requiredText("data"))
        let key = try builder.key(derivation)
        if let plaintext = try data.open(with: key) { return plaintext }
        guard let validation = try root.text(validationField) else { throw Unreadable.wrongPasswordOrDamaged }
        throw try CipherString(validation).open(with: key) == nil
            ? Unreadable.wrongPassword : Failure.failedCheck
    }

    private static func derivation(of root: Fields) throws -> KeyDerivation {
        // The salt looks like base64, but Bitwarden uses the text without decoding it.
        let salt = Array(try root.requiredText("salt").utf8)
        let iterations = try root.requiredNumber("kdfIterations")
        switch try root.number("kdfType") ?? 0 {
        case 0:
            return .pbkdf2(.sha256, salt: salt, rounds: iterations)
        case 1:
            return try .argon2id(
                salt: salt.withUnsafeBytes(Algorithm.sha256.digest),
                kibibytes: Int(Int32(clamping: root.requiredNumber("kdfMemory"))) << 10, passes: iterations,
                lanes: root.requiredNumber("kdfParallelism"))
        default:
            throw Unreadable(
                .refused, saying: "this Bitwarden export derives its key in a way that checkem does not know")
        }
    }

    /// Bitwarden's encrypted value, "2.IV|CIPHERTEXT|MAC": AES-CBC, then HMAC.
    private struct CipherString {
        let box: PaddedBox
        let mac: [UInt8]

        init(_ text: String) throws(Failure) {
            guard text.hasPrefix("2.") else { throw .badInput("the encrypted data is of an unknown type") }
            let (iv, ciphertext, mac) = try String(text.dropFirst(2)).base64Triple(separator: "|")
            box = try PaddedBox(iv: iv, ciphertext: ciphertext)
            self.mac = mac
        }

        func open(with key: Secret) throws(Failure) -> [UInt8]? {
            /// The first block of HKDF-Expand.
            func subkey(_ purpose: String) throws(Failure) -> Secret {
                Secret(try HMAC(.sha256, key: key).tag(of: Array(purpose.utf8) + [1]))
            }
            guard try HMAC(.sha256, key: subkey("mac")).tag(of: box.iv + box.ciphertext) == mac else {
                return nil
            }
            return try box.open(with: subkey("enc"))
        }
    }
}
