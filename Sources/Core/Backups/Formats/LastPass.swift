import OTP

enum LastPass: JSONFormat {
    static let app = "LastPass Authenticator"

    static func recognises(_ root: Fields) -> Bool {
        guard case .list(let accounts) = root.value("accounts", as: Node.self) else { return false }
        return root.has("localDeviceId")
            || accounts.prefix(100).contains { (try? $0.fields())?.has("issuerName") == true }
    }

    static func read(_ root: Fields, into builder: inout BackupBuilder) throws {
        try builder.add(root.list("accounts"), titles: ["issuerName", "userName"]) { entry in
            let issuer = try entry.text("issuerName")
            let scheme = Credential.Scheme.guessed(issuer: issuer, digits: try entry.number("digits"))
            return try Account(
                credential: entry.credential(scheme, key: entry.base32("secret"), period: "timeStep"),
                issuer: issuer ?? "", name: entry.text("userName") ?? "")
        }
    }
}
