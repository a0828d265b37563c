import OTP

enum Cotp: JSONFormat {
    static let app = "cotp"

    static func recognises(_ root: Fields) -> Bool { root.has("elements") }

    static func read(_ root: Fields, into builder: inout BackupBuilder) throws {
        try builder.add(root.list("elements"), titles: ["issuer", "label"]) { element in
            let scheme = try element.scheme("type")
            return try Account(
                credential: element.credential(scheme, key: element.base32("secret")),
                issuer: element.text("issuer") ?? "", name: element.text("label") ?? "",
                counter: element.counter(for: scheme))
        }
    }
}
