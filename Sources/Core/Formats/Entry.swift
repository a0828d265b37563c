import Accounts
import Support

/// An account as read from an import, with its icon's picture and a count of the details left behind.
struct Entry {
    var account: Account
    private(set) var picture: IconPicture?
    var leftBehind = LeftBehind()
    /// The key as the source spells it, where that tells more than its bytes do.
    var keyText: String?
    /// Its position in the user's own order, if the source stores one.
    var position: Int?
    /// Outdated copies in the source that its app no longer uses. Their keys are not reported as skipped.
    var superseded: [Snippet] = []

    init(_ account: Account) { self.account = account }

    /// From an app whose HOTP counter is that of the last code shown.
    init(afterLastShownCode account: Account) {
        self.init(account)
        passLastShownCode()
    }

    /// Advances a HOTP counter by one, for an app that stores that of the last code shown. We store the next.
    mutating func passLastShownCode() {
        if account.credential.scheme == .hotp { account.counter = min(account.counter, .max - 1) + 1 }
    }

    /// Sets the icon. A picture that is damaged, too large or of another format is left behind.
    mutating func setIcon(base64 text: String?) {
        guard let text, !text.isEmpty else { return }
        setIcon(IconPicture(base64: text))
    }

    /// Sets the icon, or for nil counts an unreadable picture as left behind.
    mutating func setIcon(_ picture: IconPicture?) {
        guard let picture else { return leftBehind.count(.icon) }
        self.picture = picture
        account.details.icon = picture.hash
    }

    /// The reasons why the account's codes may be wrong, although it was imported.
    var warnings: [Message] {
        let credential = account.credential
        var warnings: [Message] = []
        if !credential.scheme.hasPIN, let warning = KeyShape.warning(about: keyText ?? credential.key.base32)
        {
            warnings.append(warning)
        }
        if credential.scheme == .totp && account.isNamedSteam {
            warnings.append(
                Message(
                    "it is called Steam, but its source makes it an ordinary account with {digits} digits; if Steam refuses the code, add the key again as a Steam account",
                    ["digits": credential.digits]))
        }
        return warnings
    }
}

extension IconPicture {
    init?(base64 text: String) {
        guard let bytes = [UInt8](base64: text.utf8), let picture = try? IconPicture(bytes) else {
            return nil
        }
        self = picture
    }
}
