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
        try builder.add(database.list("entries"), titles: ["issuer", "name"]) { entry in
            let scheme = try entry.scheme("type")
            let info = try entry.requiredObject("info")
            var account = Account(
                credential: try info.credential(scheme, key: info.base32("secret"), algorithm: "algo"),
                issuer: try entry.text("issuer") ?? "", name: try entry.text("name") ?? "",
                counter: try info.counter(for: scheme))
            entry.value("checkem", as: Extras.self)?.restore(to: &account)
            return account
        }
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

    /// What an account has and an Aegis entry lacks, under a key of our own that Aegis passes over.
    struct Extras: Codable {
        private let labelPrefix: String?
        private let parameters: [[String]]

        init?(of account: Account) {
            guard account.labelPrefix != nil || !account.otherParameters.isEmpty else { return nil }
            labelPrefix = account.labelPrefix
            parameters = account.otherParameters.map { [$0.name, $0.value] }
        }

        func restore(to account: inout Account) {
            account.labelPrefix = labelPrefix
            account.otherParameters = parameters.filter { $0.count == 2 }
                .map { Account.Parameter(name: $0[0], value: $0[1]) }.filter(\.isForeign)
        }
    }
}
