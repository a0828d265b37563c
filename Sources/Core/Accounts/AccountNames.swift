import Support

/// All that an account is searched by and shown as, and nothing secret. It is what menus and the desktop's
/// search get to see.
package struct AccountNames: Codable, Hashable, Sendable {
    package let id: String
    package let issuer: String
    package let name: String
    package let labelPrefix: String
    package let alias: String
    package let groups: [String]
    package let isFavourite: Bool
    /// How many other accounts have been used since, where that is to count.
    package var recency: Int?

    package init(_ account: Account) {
        id = account.id
        issuer = account.issuer
        name = account.name
        labelPrefix = account.labelPrefix ?? ""
        alias = account.details.alias
        groups = account.details.groups
        isFavourite = account.details.isFavourite
    }

    package var title: String { Account.title(issuer: issuer, name: fullName) }

    /// The issuer, or the name where there is none.
    package var heading: String { issuer.isEmpty ? title : issuer.printable }

    /// What tells it from its namesakes.
    package var caption: String {
        ([issuer.isEmpty ? "" : fullName, alias] + groups).filter { !$0.isEmpty }.joined(separator: " · ")
            .printable
    }

    /// The ways in which a person might type its whole name, in lower case.
    var spellings: [String] {
        [issuer, name, labelPrefix, title, "\(issuer):\(name)", "\(issuer) \(name)"].map { $0.lowercased() }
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

    private var fullName: String { [labelPrefix, name].filter { !$0.isEmpty }.joined(separator: ": ") }
}

/// What a query can find.
package protocol Findable {
    var names: AccountNames { get }
}

extension AccountNames: Findable {
    package var names: AccountNames { self }
}

extension Account: Findable {
    package var names: AccountNames { AccountNames(self) }
}
