import Accounts

enum Raivo: JSONListFormat {
    static let app = "Raivo"

    static func recognises(_ entry: Fields) -> Bool { entry.has("kind") && entry.has("secret") }

    static func read(_ entries: Node.List, into builder: inout ImportBuilder) throws {
        try builder.add(entries, titles: ["issuer", "account"]) { fields in
            let scheme = try fields.scheme("kind")
            var account = try Account(
                credential: fields.credential(scheme, key: fields.base32("secret"), period: "timer"),
                issuer: fields.text("issuer") ?? "", name: fields.text("account") ?? "",
                counter: fields.counter(for: scheme))
            account.details.isFavourite = fields.isTrue("pinned")
            var entry = Entry(account)
            entry.passLastShownCode()
            return entry
        }
    }
}
