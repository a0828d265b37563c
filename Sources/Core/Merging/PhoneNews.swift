import Accounts
import Names
import Support

/// The titles of the accounts that a sync with the phone has changed.
package struct PhoneNews: Codable, Equatable, Sendable {
    package private(set) var added: [String] = []
    package private(set) var changed: [String] = []
    package private(set) var removed: [String] = []
    /// The accounts that have another key on the phone, between which the user must choose.
    package private(set) var disputed: [String] = []
    /// The accounts whose note or icon on the phone was too large or damaged, and was left behind.
    package private(set) var incomplete: [String] = []

    package init() {}

    /// Summarises what a merge does to the accounts in use. A change to the counter alone is not reported.
    package init(_ merge: Merge) {
        incomplete = merge.incomplete
        for record in merge.records {
            let new = record.account
            guard let (old, state) = record.stored, state == .current else {
                if record.state == .current { added.append(new.title) }
                continue
            }
            if record.state != .current {
                removed.append(new.title)
            } else if Baseline(old) != Baseline(new) {
                changed.append(new.title)
            }
            if ![nil, old.details.history.disputedKey].contains(new.details.history.disputedKey) {
                disputed.append(new.title)
            }
        }
    }

    package var isEmpty: Bool { self == PhoneNews() }

    /// The count of each kind of change, to be listed with commas: "2 added", "1 removed".
    package var amounts: [Message] {
        [
            (added, Message("{count} added", plural: "{count} added")),
            (changed, Message("{count} changed", plural: "{count} changed")),
            (removed, Message("{count} removed", plural: "{count} removed")),
            (disputed, Message("{count} with another key", plural: "{count} with another key")),
            (incomplete, Message("{count} in part", plural: "{count} in part")),
        ].compactMap { titles, amount in titles.isEmpty ? nil : amount.with(["count": .number(titles.count)])
        }
    }

    /// A sentence for each kind of change: "Added Acme (ada), Bank (ada) and 5 more".
    package func sentences(naming most: Int) -> [Message] {
        [
            Self.fill("Added {accounts}", with: added, naming: most),
            Self.fill("Changed {accounts}", with: changed, naming: most),
            Self.fill("Removed {accounts}", with: removed, naming: most),
            Self.fill("The phone has another key for {accounts}", with: disputed, naming: most),
        ].compactMap(\.self)
    }

    /// The sentence about the notes and icons that were left behind, if any were.
    package func gapSentence(naming most: Int) -> Message? {
        Self.fill(
            "The phone’s note or icon of {accounts} is too large or damaged, so the one here stays",
            with: incomplete,
            naming: most)
    }

    package mutating func append(_ other: PhoneNews) {
        added += other.added
        changed += other.changed
        removed += other.removed
        disputed += other.disputed
        incomplete += other.incomplete
    }

    /// Puts the first titles into a sentence, or returns nil if there are none.
    private static func fill(_ sentence: Message, with titles: [String], naming most: Int) -> Message? {
        guard !titles.isEmpty else { return nil }
        let named = titles.prefix(most).joined(separator: ", ")
        let shortened = Message(
            "{list} and {count} more", plural: "{list} and {count} more",
            ["list": named, "count": titles.count - most])
        return sentence.with(["accounts": titles.count > most ? .message(shortened) : .text(named)])
    }
}
