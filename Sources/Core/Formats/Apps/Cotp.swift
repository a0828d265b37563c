import Accounts
import Crypto

enum Cotp: JSONFormat {
    static let app = "cotp"

    static func recognises(_ root: Fields) -> Bool { root.has("elements") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        try builder.add(root.list("elements"), titles: ["issuer", "label"]) { element in
            let scheme = try element.scheme("type")
            let key =
                try scheme == .motp ? Secret(element.requiredText("secret").utf8) : element.base32("secret")
            return Entry(
                afterLastShownCode: try Account(
                    credential: element.credential(scheme, key: key),
                    issuer: element.text("issuer") ?? "", name: element.text("label") ?? "",
                    counter: element.counter(for: scheme)))
        }
    }
}
