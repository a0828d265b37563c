import Support

/// An account without its key and its note. It is all that a front end ever holds of one.
package struct AccountInfo: CodeFormat, Codable, Hashable, Sendable {
    package let id: String
    package let issuer: String
    package let name: String
    package let labelPrefix: String
    package let scheme: Scheme
    package let algorithmName: String
    package let digits: Int
    package let period: Int
    package let fingerprint: UInt64
    /// The counter of a HOTP account's next code.
    package var counter: UInt64 = 0
    package var alias: String = ""
    package var groups: [String] = []
    package var sites: [Origin] = []
    package var suggestedSites: [Origin] = []
    package var isFavourite: Bool = false
    package var hasNote: Bool = false
    package var hasEarlierNotes: Bool = false
    /// Whether a followed phone has another key for it, and the user has yet to choose.
    package var isDisputed: Bool = false
    /// Why and when a removed account was removed, if that is known.
    package var removalReason: RemovalReason?
    package var removalTime: Int?
    /// The hash of its own picture.
    package var icon: String?
    /// In Unix seconds.
    package var added: Int?
    /// How many other accounts have been used since, where that is to count.
    package var recency: Int?

    package init(id: String, issuer: String, name: String, labelPrefix: String, format: some CodeFormat) {
        self.id = id
        self.issuer = issuer
        self.name = name
        self.labelPrefix = labelPrefix
        scheme = format.scheme
        algorithmName = format.algorithmName
        digits = format.digits
        period = format.period
        fingerprint = format.fingerprint
    }

    /// The name with its label prefix, if there is one: "Contoso: ada".
    package var fullName: String { [labelPrefix, name].filter { !$0.isEmpty }.joined(separator: ": ") }

    /// One printable line for lists, messages and popups: "Acme (ada)".
    package var title: String { Self.title(issuer: issuer, name: fullName) }

    /// The title for the desktop, where an account without a name is called so in the user's language.
    package var label: Message { Self.label(issuer: issuer, name: fullName) }

    /// The heading for the desktop.
    package var headingLabel: Message { issuer.isEmpty ? label : .verbatim(heading) }

    private static let unnamed: Message = "Unnamed account"

    package static func label(issuer: String, name: String) -> Message {
        issuer.isEmpty && name.isEmpty ? unnamed : .verbatim(title(issuer: issuer, name: name))
    }

    package static func title(issuer: String, name: String) -> String {
        switch (issuer.isEmpty, name.isEmpty) {
        case (false, false): "\(issuer) (\(name))".printable
        case (true, true): unnamed.text
        default: (issuer + name).printable
        }
    }

    /// The issuer, or the name where there is none.
    package var heading: String { issuer.isEmpty ? title : issuer.printable }

    /// What tells it from its namesakes.
    package var caption: String {
        ([issuer.isEmpty ? "" : fullName, alias] + groups).filter { !$0.isEmpty }.joined(separator: " · ")
            .printable
    }

    /// The ways in which a person might type its whole name, without letter case.
    package var spellings: [String] {
        [issuer, name, labelPrefix, title, "\(issuer):\(name)", "\(issuer) \(name)"].map { $0.caseless }
    }

    /// The first letters of the issuer's words: "aws" for Amazon Web Services, and "gh" for GitHub.
    var initials: String {
        let starts = zip(" " + heading, heading).filter { before, letter in
            let isInWord = before.isLetter || before.isNumber
            return (letter.isLetter || letter.isNumber)
                && (!isInWord || before.isLowercase && letter.isUppercase)
        }
        return String(starts.map(\.1)).folded
    }

}

/// Whether an account is in use, or waits among the removed.
package enum AccountState: Sendable {
    case current, removed
}

/// An account, with or without its secrets.
package protocol Findable {
    var info: AccountInfo { get }
}

extension Findable {
    /// Whether it is still the same account. An id alone will not do, since it may be another's by now.
    package func isSame(as other: some Findable) -> Bool {
        info.id == other.info.id && info.fingerprint == other.info.fingerprint
    }
}

extension Sequence where Element: Findable {
    /// This list's version of an account that was read earlier.
    package func latest(of account: some Findable) throws(Failure) -> Element {
        guard let latest = first(where: account.info.isSame) else {
            throw Failure(.accountGone, ["account": account.info.title])
        }
        return latest
    }
}

extension AccountInfo: Findable {
    package var info: AccountInfo { self }
}
