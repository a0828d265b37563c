import Accounts
import Support

/// An account as its source has it: with its icon's picture, and a word on what could not be read.
struct Entry {
    var account: Account
    private(set) var picture: IconPicture?
    var leftBehind = LeftBehind()
    /// The key as the source spells it, where that tells more than its bytes do.
    var keyText: String?
    /// Its place in the order that its owner made, where the source has that as a number.
    var position: Int?
    /// Texts of the source that its app no longer goes by.
    var superseded: [Snippet] = []

    init(_ account: Account) { self.account = account }

    /// For an app that stores the counter of the code which it last showed. Ours is that of the next.
    mutating func passLastShownCode() {
        if account.credential.scheme == .hotp { account.counter = min(account.counter, .max - 1) + 1 }
    }

    /// A picture that is damaged, too large or of another format costs the icon, and not the account.
    mutating func setIcon(base64 text: String?) {
        guard let text, !text.isEmpty else { return }
        setIcon(IconPicture(base64: text))
    }

    /// Nil stands for a picture that could not be read, which is counted as left behind.
    mutating func setIcon(_ picture: IconPicture?) {
        guard let picture else { return leftBehind.count(.icon) }
        self.picture = picture
        account.details.icon = picture.hash
    }

    /// Why its codes may be wrong, though it was read.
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
