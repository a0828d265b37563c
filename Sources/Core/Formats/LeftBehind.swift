import Support

/// Counts of the details that a source has but the import did not keep.
package struct LeftBehind: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case note, icon, group, alias
        case steamSecret = "Steam identity secret"

        fileprivate var amount: Message {
            switch self {
            case .note: Message("{count} note", plural: "{count} notes")
            case .icon: Message("{count} icon", plural: "{count} icons")
            case .group: Message("{count} group", plural: "{count} groups")
            case .alias: Message("{count} alias", plural: "{count} aliases")
            case .steamSecret:
                Message("{count} Steam identity secret", plural: "{count} Steam identity secrets")
            }
        }
    }

    package private(set) var counts: [Kind: Int] = [:]

    package init() {}

    package var isEmpty: Bool { counts.isEmpty }

    /// The count of each kind, to be listed with commas: "2 notes", "1 icon".
    package var amounts: [Message] {
        Kind.allCases.compactMap { kind in counts[kind].map { kind.amount.with(["count": .number($0)]) } }
    }

    package mutating func count(_ kind: Kind) { counts[kind, default: 0] += 1 }

    package mutating func add(_ other: LeftBehind) { counts.merge(other.counts, uniquingKeysWith: +) }
}
