/// The `data.json` in Proton Pass's zip archive.
enum ProtonPass: JSONFormat {
    static let app = "Proton Pass"
    private static let trashedState = 2

    static func recognises(_ root: Fields) -> Bool { root.has("vaults") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let vaults = try root.requiredObject("vaults")
        for id in vaults.keys {
            let vault = try vaults.requiredObject(id)
            try builder.add(items: vault.list("items")) { item in
                let data = try item.requiredObject("data")
                let content = try data.object("content")
                let extras = data.objects("extraFields").filter { $0.value("type") == "totp" }
                let holders = try [content] + extras.map { try $0.object("data") }
                let users = try ["itemUsername", "itemEmail", "username"].compactMap { try content?.text($0) }
                return try holders.compactMap { try $0?.text("totpUri") }.map {
                    try Login(
                        title: data.object("metadata")?.text("name"), username: users.first, totp: $0,
                        folder: vault.text("name"), isFavourite: item.isTrue("pinned"),
                        isTrashed: item.value("state") == trashedState,
                        addresses: content?.texts("urls") ?? [])
                }
            }
        }
    }
}
