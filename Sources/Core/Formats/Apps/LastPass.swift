import Accounts
import Names

enum LastPass: JSONFormat {
    static let app = "LastPass Authenticator"

    static func recognises(_ root: Fields) -> Bool {
        guard case .list(let accounts) = root.value("accounts", as: Node.self) else { return false }
        return root.has("localDeviceId")
            || accounts.prefix(100).contains { (try? $0.fields())?.has("issuerName") == true }
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        // Every installation has these two folders.
        let folders = root.names(in: "folders", id: "id", name: "name")
            .filter { !["Favorites", "Other Accounts"].contains($0.value) }
        try builder.add(root.list("accounts"), titles: ["issuerName", "userName"]) { fields in
            let issuer = try fields.text("issuerName")
            let scheme = Scheme.guessed(issuer: issuer, digits: try fields.number("digits"))
            var account = try Account(
                credential: fields.credential(scheme, key: fields.base32("secret"), period: "timeStep"),
                issuer: issuer ?? "", name: fields.text("userName") ?? "")
            account.details.isFavourite = fields.isTrue("isFavorite")
            let folder = try? fields.object("folderData")?.text("folderId")
            account.details.join(groups: [folders[folder ?? ""] ?? ""])
            var entry = Entry(account)
            entry.position = (try? fields.object("folderData"))?.value("position")
            return entry
        }
    }
}
