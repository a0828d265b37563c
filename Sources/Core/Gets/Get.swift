import Accounts

/// A code of one account that belongs to a kind. Until its time it is a future second factor, so it is secret.
package struct Get: Equatable, Sendable {
    package let account: Account
    /// The Unix second at which the code becomes valid.
    package let time: Int
    package let code: String
    package let kind: Kind

    package init(account: Account, time: Int, code: String, kind: Kind) {
        self.account = account
        self.time = time
        self.code = code
        self.kind = kind
    }

    /// The first second at which the code is no longer valid.
    package var expiry: Int { time + account.credential.period }

    /// The order of rarity: fewer codes first, then the earlier. The id makes it the same on every run.
    package struct Rank: Comparable, Sendable {
        fileprivate let codes: Int, time: Int
        fileprivate let id: String

        package static func < (left: Rank, right: Rank) -> Bool {
            (left.codes, left.time, left.id) < (right.codes, right.time, right.id)
        }
    }

    package var rank: Rank { Rank(codes: kind.count, time: time, id: account.id) }
}

extension Get: CustomStringConvertible, CustomReflectable {
    package var description: String { "<GET>" }
    package var customMirror: Mirror { Mirror(self, children: []) }
}
