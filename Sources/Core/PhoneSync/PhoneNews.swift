import Support

/// What a catch-up with the phone has changed, by the accounts' titles.
package struct PhoneNews: Codable, Equatable, Sendable {
    private static let dispute = "with another key"

    package private(set) var added: [String] = []
    package private(set) var changed: [String] = []
    package private(set) var removed: [String] = []
    /// The accounts whose key on the phone differs from the one in use, and is among the removed.
    package private(set) var disputed: [String] = []

    /// A counter that has moved on is not worth a word.
    package init(_ steps: [PhoneMerge.Step] = []) {
        for step in steps {
            switch step {
            case .setAside(let account): disputed.append(account.title)
            case .add(let account), .restore(let account): added.append(account.title)
            case .remove(let account): removed.append(account.title)
            case .edit(let old, let new):
                if PhoneSnapshot.Entry(old) != PhoneSnapshot.Entry(new) { changed.append(new.title) }
            }
        }
    }

    package var isEmpty: Bool { parts.isEmpty }

    /// "2 added, 1 removed".
    package var counts: String { parts.map { "\($1.count.grouped) \($0)" }.joined(separator: ", ") }

    /// "Added Acme (ada), Bank (ada) and 5 more".
    package func lines(naming most: Int) -> [String] {
        parts.filter { $0.verb != Self.dispute }.map { "\($0.capitalised) \(Self.names($1, most: most))" }
            + disputeLines(naming: most)
    }

    /// The line about the keys that differ, if any do.
    package func disputeLines(naming most: Int) -> [String] {
        guard !disputed.isEmpty else { return [] }
        return [
            "The phone has another key for \(Self.names(disputed, most: most)). That is among the removed, and the one in use stays"
        ]
    }

    package mutating func append(_ other: PhoneNews) {
        added += other.added
        changed += other.changed
        removed += other.removed
        disputed += other.disputed
    }

    private static func names(_ titles: [String], most: Int) -> String {
        titles.prefix(most).joined(separator: ", ")
            + (titles.count > most ? " and \((titles.count - most).grouped) more" : "")
    }

    private var parts: [(verb: String, titles: [String])] {
        [("added", added), ("changed", changed), ("removed", removed), (Self.dispute, disputed)].filter {
            !$1.isEmpty
        }
    }
}
