enum Enpass: JSONFormat {
    static let app = "Enpass"

    static func recognises(_ root: Fields) -> Bool {
        root.objects("items").contains { $0.has("category") }
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let folders = root.names(in: "folders", id: "uuid", name: "title")
        try builder.add(items: root.list("items")) { item in
            let fields = item.objects("fields").filter { !$0.isTrue("deleted") }
            func values(_ type: String) throws -> [String] {
                try fields.filter { $0.value("type") == type }.compactMap { try $0.text("value") }
            }
            let user = try (values("username") + values("email")).first
            return try values("totp").map {
                try Login(
                    title: item.text("title"), username: user, totp: $0,
                    folder: item.texts("folders").compactMap { folders[$0] }.first,
                    isFavourite: item.isTrue("favorite"), isTrashed: item.isTrue("trashed"),
                    addresses: values("url"))
            }
        }
    }
}
