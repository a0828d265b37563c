import Support

/// What a catch-up with the phone has changed, by the accounts' titles.
package struct PhoneNews: Codable, Equatable, Sendable {
    package private(set) var added: [String] = []
    package private(set) var changed: [String] = []
    package private(set) var removed: [String] = []

    /// A counter that has moved on is not worth a word.
    package init(_ steps: [PhoneMerge.Step] = []) {
        for step in steps {
            switch step {
            case .add(let account): added.append(account.title)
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
        parts.map { verb, titles in
            "\(verb.capitalised) \(titles.prefix(most).joined(separator: ", "))"
                + (titles.count > most ? " and \((titles.count - most).grouped) more" : "")
        }
    }

    package mutating func append(_ other: PhoneNews) {
        added += other.added
        changed += other.changed
        removed += other.removed
    }

    private var parts: [(verb: String, titles: [String])] {
        [("added", added), ("changed", changed), ("removed", removed)].filter { !$1.isEmpty }
    }
}
