import Crypto
import OTP
import Support

/// A password manager's entry, as far as it concerns us.
struct Login {
    let title: String?
    let username: String?
    /// An otpauth URI, a `steam://` one or a bare key.
    let totp: String

    /// The URI's own names win, and the entry's fill the gaps.
    func account() throws(Failure) -> Account {
        guard totp.utf8.count <= URIFinder.longest else { throw .oversizedEntry }
        guard let uri = URIFinder(totp).first(where: { _ in true }) else {
            let credential = try Credential(key: Secret(base32: totp.utf8))
            return Account(credential: credential, issuer: title ?? "", name: username ?? "")
        }
        var account = try Account(uri: uri)
        if let title, account.issuer.isEmpty || uri.utf8.starts(withAnyCase: "steam:") {
            account.issuer = title
        }
        if let username, account.name.isEmpty { account.name = username }
        return account
    }
}
