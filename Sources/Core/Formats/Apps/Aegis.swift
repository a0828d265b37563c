import Accounts
import BackupPolicy
import Crypto
import Names
import Support

enum Aegis: JSONFormat {
    static let app = "Aegis"
    /// The `type` of a password's slot. The other types are for a fingerprint and a raw key.
    static let passwordSlot = 1

    static func recognises(_ root: Fields) -> Bool { root.has("header") && root.has("db") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let database =
            root.value("db", as: String.self) == nil
            ? try root.requiredObject("db") : try decrypt(root, &builder)
        if root.value("db", as: String.self) != nil { builder.sweepLater(.object(database)) }
        try read(database: database, isFromApp: !isOurs(database), into: &builder)
    }

    /// Whether we wrote the vault. Our entries have a `checkem` key, or lack the `icon` that Aegis always writes.
    static func isOurs(_ database: Fields) -> Bool {
        database.objects("entries").contains {
            $0.has("checkem") || $0.has("favorite") && $0.has("groups") && !$0.keys.contains("icon")
        }
    }

    /// Reads a decrypted vault. Aegis stores the counter of the last code shown, and we store that of the next.
    static func read(database: Fields, isFromApp: Bool, into builder: inout ImportBuilder) throws {
        if let catches: String = database.value("checkem-catches") { builder.found(savedCatches: catches) }
        guard database.value(BackupSection.key, as: BackupSection.self) != nil else {
            return try read(entriesOf: database, isFromApp: isFromApp, into: &builder)
        }
        let backup = try BackupContents(database: database)
        for (index, account) in backup.accounts.enumerated() {
            var entry = Entry(account)
            if let picture = account.details.icon.flatMap({ backup.pictures[$0] }) { entry.setIcon(picture) }
            try builder.add(at: .entry(index).titled(account.title)) { entry }
        }
        for account in backup.removed {
            try builder.skip(
                at: .name(account.title), from: [Snippet(text: account.storedURI)],
                .badInput("it had been removed, and only recovering brings that back"),
                isLoss: false)
        }
    }

    static func read(entriesOf database: Fields, isFromApp: Bool, into builder: inout ImportBuilder) throws {
        let groups = database.names(in: "groups", id: "uuid", name: "name")
        try builder.add(database.list("entries"), titles: ["issuer", "name"]) { fields in
            let scheme = try fields.scheme("type")
            let info = try fields.requiredObject("info")
            var entry = Entry(
                Account(
                    credential: try credential(scheme, info: info),
                    issuer: try fields.text("issuer") ?? "", name: try fields.text("name") ?? "",
                    counter: try info.counter(for: scheme)))
            entry.account.details.note = fields.value("note") ?? ""
            entry.account.details.isFavourite = fields.isTrue("favorite")
            // Older vaults have one name in place of the uuids.
            entry.account.details.join(groups: fields.texts("groups").compactMap { groups[$0] })
            entry.account.details.join(groups: fields.texts("group"))
            if let uuid: String = fields.value("uuid"), uuid != entry.account.madeUUID {
                entry.account.details.uuid = uuid
            }
            entry.setIcon(base64: fields.value("icon"))
            fields.value("checkem", as: Extras.self)?.restore(to: &entry.account)
            if isFromApp { entry.passLastShownCode() }
            return entry
        }
    }

    private static func credential(_ scheme: Scheme, info: Fields) throws(Failure) -> Credential {
        var key = try info.base32("secret")
        if scheme == .motp && !info.isTrue("secretIsText") {
            key = key.withBytes { Secret($0.hex.utf8) }
        }
        return try info.credential(scheme, key: key, algorithm: "algo")
    }

    private static func decrypt(_ root: Fields, _ builder: inout ImportBuilder) throws -> Fields {
        let vault = try SealedVault(root)
        guard let database = try vault.decrypted(with: vault.masterKey(using: &builder)) else {
            throw Failure.failedCheck
        }
        return database
    }
}
