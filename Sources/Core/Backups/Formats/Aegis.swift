import Crypto
import OTP
import Support

enum Aegis: JSONFormat {
    static let app = "Aegis"
    /// The others are for a fingerprint and a raw key.
    static let passwordSlot = 1

    static func recognises(_ root: Fields) -> Bool { root.has("header") && root.has("db") }

    static func read(_ root: Fields, into builder: inout BackupBuilder) throws {
        let database =
            root.value("db", as: String.self) == nil
            ? try root.requiredObject("db") : try Node(decrypted: decrypt(root, &builder)).fields()
        try read(database: database, into: &builder)
    }

    static func read(database: Fields, into builder: inout BackupBuilder) throws {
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
            return entry
        }
    }

    private static func credential(_ scheme: Credential.Scheme, info: Fields) throws(Failure) -> Credential {
        var key = try info.base32("secret")
        if scheme == .motp && !info.isTrue("secretIsText") {
            key = key.withBytes { Secret(Array($0).hex.utf8) }
        }
        return try info.credential(scheme, key: key, algorithm: "algo")
    }

    /// Each password slot holds the master key, so a slot that opens proves the password.
    private static func decrypt(_ root: Fields, _ builder: inout BackupBuilder) throws -> [UInt8] {
        let header = try root.requiredObject("header")
        let database = try box(root.base64("db"), header.requiredObject("params"))
        let slots = try header.list("slots").prefix(64).map { try $0.fields() }
            .filter { try $0.number("type") == passwordSlot }
            .map { slot in
                let derivation = try KeyDerivation.scrypt(
                    salt: slot.hex("salt"), n: slot.requiredNumber("n"), r: slot.requiredNumber("r"),
                    p: slot.requiredNumber("p"))
                return (
                    derivation: derivation,
                    masterKey: try box(slot.hex("key"), slot.requiredObject("key_params"))
                )
            }
        guard !slots.isEmpty else {
            throw Unreadable(
                .refused, "this Aegis vault has no password, so only the phone that made it can open it")
        }
        try KeyDerivation.checkCost(of: slots.map(\.derivation))
        for slot in slots {
            guard var masterKey = try slot.masterKey.open(with: builder.key(slot.derivation)) else {
                continue
            }
            defer { masterKey.wipe() }
            guard let plaintext = try database.open(with: Secret(masterKey)) else {
                throw Failure.failedCheck
            }
            return plaintext
        }
        throw Unreadable.wrongPassword
    }

    private static func box(_ ciphertext: [UInt8], _ parameters: Fields) throws(Failure) -> SealedBox {
        try SealedBox(nonce: parameters.hex("nonce"), ciphertext: ciphertext, tag: parameters.hex("tag"))
    }
}
