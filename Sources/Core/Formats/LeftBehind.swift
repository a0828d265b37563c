import Support

/// How many of each kind of detail a source has, that do not arrive with their accounts.
package struct LeftBehind: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case note, icon, group, alias
        case steamSecret = "Steam identity secret"
    }

    package private(set) var counts: [Kind: Int] = [:]

    package init() {}

    package var isEmpty: Bool { counts.isEmpty }

    /// "2 notes, 1 icon".
    package var phrase: String {
        Kind.allCases.compactMap { counts[$0]?.counted($0.rawValue, plural: $0 == .alias ? "aliases" : nil) }
            .joined(separator: ", ")
    }

    package mutating func count(_ kind: Kind) { counts[kind, default: 0] += 1 }

    package mutating func add(_ other: LeftBehind) { counts.merge(other.counts, uniquingKeysWith: +) }
}
