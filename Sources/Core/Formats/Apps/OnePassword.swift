/// The `export.data` in a `.1pux` archive.
enum OnePassword: JSONFormat {
    static let app = "1Password"

    static func recognises(_ root: Fields) -> Bool { root.objects("accounts").contains { $0.has("vaults") } }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        for vault in root.objects("accounts").flatMap({ $0.objects("vaults") }) where vault.has("items") {
            let folder = try vault.object("attrs")?.text("name")
            try builder.add(items: vault.list("items")) { wrapper in
                // Early versions wrap each item in another object.
                let item = try wrapper.object("item") ?? wrapper
                guard let details = try item.object("details") else { return [] }
                let user = details.objects("loginFields").first { $0.value("designation") == "username" }
                let fields = details.objects("sections").flatMap { $0.objects("fields") }
                return try fields.compactMap { try $0.object("value")?.text("totp") }.map {
                    try Login(
                        title: item.object("overview")?.text("title"), username: user?.text("value"),
                        totp: $0,
                        folder: folder, isFavourite: item.isTrue("favIndex"),
                        isTrashed: item.isTrue("trashed")
                            || ["trashed", "deleted"].contains(item.text("state")),
                        addresses: [item.object("overview")?.value("url")])
                }
            }
        }
    }
}
