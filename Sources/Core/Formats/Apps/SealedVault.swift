import Accounts
import Crypto
import Sealing
import Support

/// An encrypted Aegis vault, as yet unopened.
package struct SealedVault {
    private let header: Fields
    private let database: SealedBox
    private let recovery: [String: String]

    /// Parses a vault. Throws for a file that is empty, cut off, unencrypted or another app's.
    package init(file bytes: [UInt8]) throws {
        try self.init(Node(parsing: String(text: bytes)).fields())
    }

    init(_ root: Fields) throws(Failure) {
        header = try root.requiredObject("header")
        recovery = root.value("checkem-recovery") ?? [:]
        database = try Self.box(root.base64("db"), header.requiredObject("params"))
    }

    /// The database's nonce, which is new in every file that Aegis writes.
    package var nonce: String { database.nonce.hex }

    /// The uuids of the key slots, which stay the same from one backup of a vault to the next.
    package var slotIDs: Set<String> { Set(header.objects("slots").compactMap { $0.value("uuid") }) }

    package func masterKey(password: String) throws -> MasterKey {
        try tryingEachForm(of: password) { form in
            var builder = ImportBuilder(password: form)
            return try masterKey(using: &builder)
        }
    }

    /// Nil unless this is one of our backups, and the text is a recovery key that opens it.
    package func masterKey(recoveryKey text: String) -> MasterKey? {
        RecoveryKey(typed: text)?.open(anyOf: recovery).map { MasterKey(secret: Secret($0)) }
    }

    func onlySlot() throws(Failure) -> Aegis.Slot {
        guard let slots: [Aegis.Slot] = header.value("slots"), slots.count == 1 else {
            throw .badInput("it is not one of our backups")
        }
        return slots[0]
    }

    func decrypted(with key: MasterKey) throws -> Fields? {
        try database.open(with: key.secret).map { try Node(decrypted: $0).fields() }
    }

    /// Tries the password on each password slot, and returns the master key from the first that opens.
    func masterKey(using builder: inout ImportBuilder) throws -> MasterKey {
        if let key = builder.password.flatMap(masterKey(recoveryKey:)) { return key }
        let slots = try header.list("slots").prefix(64).map { try $0.fields() }
            .filter { try $0.number("type") == Aegis.passwordSlot }
            .map { slot in
                let derivation = try KeyDerivation.scrypt(
                    salt: slot.hex("salt"), n: slot.requiredNumber("n"), r: slot.requiredNumber("r"),
                    p: slot.requiredNumber("p"))
                return (
                    derivation: derivation,
                    masterKey: try Self.box(slot.hex("key"), slot.requiredObject("key_params"))
                )
            }
        guard !slots.isEmpty else {
            throw Unreadable(
                .refused,
                saying: "this Aegis vault has no password, so only the phone that made it can open it")
        }
        try KeyDerivation.checkCost(of: slots.map(\.derivation))
        for slot in slots {
            guard var bytes = try slot.masterKey.open(with: builder.key(slot.derivation)) else { continue }
            defer { bytes.wipe() }
            return MasterKey(secret: Secret(bytes))
        }
        throw Unreadable.wrongPassword
    }

    private static func box(_ ciphertext: [UInt8], _ parameters: Fields) throws(Failure) -> SealedBox {
        try SealedBox(nonce: parameters.hex("nonce"), ciphertext: ciphertext, tag: parameters.hex("tag"))
    }
}
