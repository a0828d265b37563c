import Accounts
import Crypto
import Names
import Support

/// The extension called Authenticator: an object of entries by their ids.
enum BrowserExtension: JSONFormat {
    static let app = "Authenticator extension"

    static func recognises(_ root: Fields) -> Bool {
        entries(of: root).prefix(100).contains {
            $0.has("dataType") || $0.has("secret") && ($0.has("hash") || $0.has("index"))
        }
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let entries = entries(of: root).map { (place: $0.value("index") ?? Int.max, fields: $0) }
        guard !entries.contains(where: { isEncrypted($0.fields) }) else {
            throw Unreadable(
                .refused,
                saying: "this is the Authenticator extension's encrypted backup, which checkem does not read",
                hint: "in the extension, download the backup file that has no password")
        }
        let ordered = entries.sorted { $0.place < $1.place }.map { Node.object($0.fields) }
        try builder.add(ordered, titles: ["issuer", "account"]) { fields in
            let type = try fields.text("type")?.lowercased() ?? "totp"
            let scheme =
                try ["hex": .totp, "battle": .totp, "hhex": .hotp][type] ?? Scheme(name: type)
            let key = try type.hasSuffix("hex") ? Secret(fields.hex("secret")) : fields.base32("secret")
            var account = try Account(
                credential: type == "battle"
                    ? Credential(key: key, digits: 8) : fields.credential(scheme, key: key),
                // After "::" comes the host that the extension matches pages by.
                issuer: fields.text("issuer")?.split(separator: "::").first.map(String.init) ?? "",
                name: fields.text("account") ?? "", counter: fields.counter(for: scheme))
            account.details.isFavourite = fields.isTrue("pinned")
            return Entry(account)
        }
    }

    /// Whether an entry is encrypted. `keyId` alone proves nothing: with a passphrase set, plain backups have it too.
    private static func isEncrypted(_ entry: Fields) -> Bool {
        entry.isTrue("encrypted") || entry.has("keyId") && !entry.has("secret")
    }

    private static func entries(of root: Fields) -> [Fields] {
        root.keys.compactMap { try? root.object($0) }
    }
}
