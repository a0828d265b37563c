import Accounts

enum TwoFAuth: JSONFormat {
    static let app = "2FAuth"

    static func recognises(_ root: Fields) -> Bool {
        root.value("app", as: String.self)?.lowercased().hasPrefix("2fauth") == true
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        try builder.add(root.list("data"), titles: ["service", "account"]) { fields in
            // Its other kind of export has nothing but URIs.
            if let uri = try fields.text("uri"), !fields.has("secret") { return try Entry(uri: uri) }
            let scheme = try fields.text("otp_type") == "steamtotp" ? .steam : fields.scheme("otp_type")
            var entry = Entry(
                try Account(
                    credential: fields.credential(scheme, key: fields.base32("secret")),
                    issuer: fields.text("service") ?? "", name: fields.text("account") ?? "",
                    counter: fields.counter(for: scheme)))
            entry.account.details.note = fields.value("notes") ?? ""
            entry.account.details.isFavourite = fields.isTrue("is_favorite")
            entry.setIcon(base64: fields.value("icon_file"))
            entry.superseded = fields.texts("legacy_uri").map { Snippet(text: $0) }
            return entry
        }
    }
}
