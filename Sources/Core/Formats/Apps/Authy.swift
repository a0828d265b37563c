import Accounts
import Crypto
import Support

/// The output of the tools that decrypt Authy's traffic. Authy itself has no export.
enum Authy: JSONFormat {
    static let app = "Authy"
    private static let tokens = "decrypted_authenticator_tokens"

    static func recognises(_ root: Fields) -> Bool { root.has(tokens) || root.has("authenticator_tokens") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        guard root.has(tokens) else {
            throw Unreadable(
                .refused, saying: "these Authy tokens are still encrypted",
                hint: "run the exporter's decrypting step, and import the file that it writes")
        }
        try builder.add(root.list(tokens), titles: ["name"]) { token in
            // Authy's own tokens have seven digits, last ten seconds, and may have a hexadecimal seed.
            let digits = try token.number("digits") ?? 6
            let isOwn = digits == 7
            let hex = isOwn ? try? token.hex("decrypted_seed") : nil
            let key = try hex.map { Secret($0) } ?? token.base32("decrypted_seed")
            return Entry(
                try Account(
                    credential: Credential(key: key, digits: digits, period: isOwn ? 10 : 30),
                    label: token.text("name") ?? "", issuer: token.text("issuer")))
        }
    }
}
