import Support

/// The FIDO Alliance's Credential Exchange Format, which any password manager may write.
enum CredentialExchange: JSONFormat {
    static let app = "Credential Exchange"

    static func recognises(_ root: Fields) -> Bool {
        root.has("exporterRpId") && root.has("accounts")
            || root.objects("items").contains { $0.has("credentials") }
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        // One account may come without the header around it.
        for account in root.has("items") ? [root] : root.objects("accounts") where account.has("items") {
            let folders = folders(in: account.objects("collections"))
            try builder.add(items: account.list("items")) { item in
                let credentials = item.objects("credentials")
                let user = try credentials.first { $0.value("type") == "basic-auth" }?.object("username")?
                    .text("value")
                return try credentials.filter { $0.value("type") == "totp" }.map { totp in
                    var login = try Login(
                        title: totp.text("issuer") ?? item.text("title"),
                        username: totp.text("username") ?? user,
                        totp: totp.requiredText("secret"), folder: folders[item.value("id") ?? ""],
                        isFavourite: item.isTrue("favorite"),
                        addresses: item.object("scope")?.texts("urls") ?? [])
                    for name in ["digits", "period", "algorithm"] {
                        login.settings[name] = try totp.text(name)
                    }
                    // Some exporters give Steam as an algorithm.
                    if login.settings["algorithm"] == "steam" { login.settings = ["type": "steam"] }
                    return login
                }
            }
        }
    }

    /// The title of each item's collection, by the item's id.
    private static func folders(in collections: [Fields]) -> [String: String] {
        var folders: [String: String] = [:]
        for collection in collections {
            for link in collection.objects("items") {
                folders[link.value("item") ?? ""] = collection.value("title")
            }
            folders.merge(self.folders(in: collection.objects("subCollections"))) { $1 }
        }
        return folders
    }
}
