import OTP

/// An account as its source has it: with its icon's picture, and a count of what could not be read.
struct Entry {
    var account: Account
    private(set) var picture: IconPicture?
    var leftBehind = LeftBehind()

    init(_ account: Account) { self.account = account }

    /// A picture that is damaged, too large or of another format costs the icon, and not the account.
    mutating func setIcon(base64 text: String?) {
        guard let text, !text.isEmpty else { return }
        guard let bytes = [UInt8](base64: text.utf8), let picture = try? IconPicture(bytes) else {
            return leftBehind.count(.icon)
        }
        self.picture = picture
        account.details.icon = picture.hash
    }
}

/// What a format's reader gives: an entry, or just an account where there is no more to say.
protocol Readable {
    var entry: Entry { get }
}

extension Entry: Readable {
    var entry: Entry { self }
}

extension Account: Readable {
    var entry: Entry { Entry(self) }
}
