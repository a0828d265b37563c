import Support

/// The titles of the accounts that a sync with the phone has changed.
package struct PhoneNews: Codable, Equatable, Sendable {
    package private(set) var added: [String] = []
    package private(set) var changed: [String] = []
    package private(set) var removed: [String] = []
    /// The accounts that have another key on the phone. The phone's key is put among the removed accounts.
    package private(set) var disputed: [String] = []

    /// Summarises a merge. A change to the counter alone is not reported.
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

    package var isEmpty: Bool { self == PhoneNews() }

    /// The count of each kind of change, to be listed with commas: "2 added", "1 removed".
    package var amounts: [Message] {
        [
            (added, Message("{count} added", plural: "{count} added")),
            (changed, Message("{count} changed", plural: "{count} changed")),
            (removed, Message("{count} removed", plural: "{count} removed")),
            (disputed, Message("{count} with another key", plural: "{count} with another key")),
        ].compactMap { titles, amount in titles.isEmpty ? nil : amount.with(["count": .number(titles.count)])
        }
    }

    /// A sentence for each kind of change: "Added Acme (ada), Bank (ada) and 5 more".
    package func sentences(naming most: Int) -> [Message] {
        [
            Self.fill("Added {accounts}", with: added, naming: most),
            Self.fill("Changed {accounts}", with: changed, naming: most),
            Self.fill("Removed {accounts}", with: removed, naming: most),
            disputeSentence(naming: most),
        ].compactMap(\.self)
    }

    /// The sentence about the keys that differ, if any do.
    package func disputeSentence(naming most: Int) -> Message? {
        Self.fill(
            "The phone has another key for {accounts}. That is among the removed, and the one in use stays",
            with: disputed, naming: most)
    }

    package mutating func append(_ other: PhoneNews) {
        added += other.added
        changed += other.changed
        removed += other.removed
        disputed += other.disputed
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
