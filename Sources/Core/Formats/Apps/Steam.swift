import Accounts
import Crypto

/// The Steam app's own file, and the maFile of the desktop tools.
enum Steam: JSONFormat {
    static let app = "Steam"

    static func recognises(_ root: Fields) -> Bool {
        entries(of: root).prefix(100).contains { (try? $0.fields())?.has("shared_secret") == true }
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        try builder.add(entries(of: root), titles: ["account_name"]) { fields in
            var entry = Entry(
                try Account(
                    credential: Credential(key: Secret(fields.base64("shared_secret")), scheme: .steam),
                    issuer: "Steam", name: fields.text("account_name") ?? ""))
            if let code: String = fields.value("revocation_code"), !code.isEmpty {
                entry.account.details.note = "Revocation code: \(code)"
            }
            // The identity secret confirms trades, which we do not do, so it is not kept.
            if fields.has("identity_secret") { entry.leftBehind.count(.steamSecret) }
            return entry
        }
    }

    /// The file's accounts. It has either one, or a list or a map of them.
    private static func entries(of root: Fields) -> AnySequence<Node> {
        switch root.value("accounts", as: Node.self) {
        case .object(let map): AnySequence(map.keys.lazy.map { map.value($0) ?? .other })
        case .list(let list): AnySequence(list)
        default: AnySequence([.object(root)])
        }
    }
}
