enum Proton: JSONFormat {
    static let app = "Proton Authenticator"

    static func recognises(_ root: Fields) -> Bool {
        root.has("entries") || root.has("salt") && root.has("content")
    }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let export =
            root.has("entries") ? root : try builder.document(decrypted: decrypt(root, &builder)).fields()
        try builder.add(export.list("entries"), titles: []) { fields in
            let content = try fields.requiredObject("content")
            var entry = try Entry(
                uri: content.requiredText("uri"), isSteam: content.text("entry_type") == "Steam")
            if entry.account.name.isEmpty { entry.account.name = try content.text("name") ?? "" }
            entry.account.details.note = fields.value("note") ?? ""
            return entry
        }
    }

    private static func decrypt(_ root: Fields, _ builder: inout ImportBuilder) throws -> [UInt8] {
        let box = try SealedBox(combined: root.base64("content")[...])
        let key = try builder.key(
            .argon2id(salt: root.base64("salt"), kibibytes: 19 << 10, passes: 2, lanes: 1))
        guard let plaintext = try box.open(with: key, associated: "proton.authenticator.export.v1") else {
            throw Unreadable.wrongPasswordOrDamaged
        }
        return plaintext
    }
}
