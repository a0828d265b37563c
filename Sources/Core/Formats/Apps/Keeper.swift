enum Keeper: JSONFormat {
    static let app = "Keeper"

    static func recognises(_ root: Fields) -> Bool { root.has("records") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        try builder.add(items: root.list("records")) { record in
            guard let fields = try record.object("custom_fields") else { return [] }
            let folder = record.objects("folders").first
            let names = fields.keys.filter { $0.hasPrefix("$oneTimeCode") || $0 == "TFC:Keeper" }
            return try names.compactMap { try fields.text($0) }.map {
                try Login(
                    title: record.text("title"), username: record.text("login"), totp: $0,
                    folder: folder?.text("folder") ?? folder?.text("shared_folder"),
                    addresses: [record.value("login_url")])
            }
        }
    }
}
