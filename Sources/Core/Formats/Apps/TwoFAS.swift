import Accounts
import Support

enum TwoFAS: JSONFormat {
    static let app = "2FAS"

    static func recognises(_ root: Fields) -> Bool { root.has("schemaVersion") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let services =
            try root.text("servicesEncrypted") == nil
            ? root.list("services") : builder.document(decrypted: decrypt(root, &builder)).elements()
        let groups = root.names(in: "groups", id: "id", name: "name")
        try builder.add(services, titles: ["name"]) { service in
            // Read the fields and never `link`, which the app does not update after an edit.
            let otp = try service.object("otp") ?? service
            let scheme = try otp.scheme("tokenType")
            let credential = try otp.credential(scheme, key: service.base32("secret"))
            let issuer = try service.text("name") ?? otp.text("issuer")
            // The app leaves out the counter of a new account, which is 1.
            let counter = otp.has("counter") ? try otp.counter(for: scheme) : 1
            var account =
                if let name: String = otp.value("account") {
                    Account(credential: credential, issuer: issuer ?? "", name: name, counter: counter)
                } else {
                    Account(
                        credential: credential, label: try otp.text("label") ?? "", issuer: issuer,
                        counter: counter)
                }
            account.details.join(groups: [groups[service.value("groupId") ?? ""] ?? ""])
            var entry = Entry(account)
            entry.passLastShownCode()
            entry.position = (try? service.object("order"))?.value("position")
            entry.superseded = otp.texts("link").map { Snippet(text: $0) }
            return entry
        }
    }

    private static func decrypt(_ root: Fields, _ builder: inout ImportBuilder) throws -> [UInt8] {
        func open(_ field: String) throws -> [UInt8]? {
            let (sealed, salt, nonce) = try root.requiredText(field).base64Triple(separator: ":")
            return try SealedBox(combined: sealed[...], nonce: nonce)
                .open(with: builder.key(.pbkdf2(.sha256, salt: salt, rounds: 10_000)))
        }
        if let services = try open("servicesEncrypted") { return services }
        // The reference is a fixed text under the same password, so it tells a wrong password from damage.
        guard try root.text("reference") != nil else { throw Unreadable.wrongPasswordOrDamaged }
        throw try open("reference") == nil ? Unreadable.wrongPassword : Failure.failedCheck
    }
}
