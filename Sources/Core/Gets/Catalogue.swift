import Accounts
import Support

/// Every kind that there is for this user, and the names by which they can be picked.
package struct Catalogue: Equatable, Sendable {
    package static let groupNames: [String] = Tier.allCases.map(\.rawValue) + Family.allCases.map(\.rawValue)

    /// The kinds, rarest first. A code of several kinds is announced as the first.
    package let kinds: [Kind]

    /// Adds custom kinds to the built-in ones. A custom kind replaces one of the same name, and wins ties.
    package init(custom: [Kind] = []) {
        let taken = Set(custom.map(\.name))
        kinds = (custom + Kind.builtIn.filter { !taken.contains($0.name) }).sorted {
            $0.codes.count < $1.codes.count
        }
    }

    /// The names of all kinds, types and tiers.
    package var names: [String] { Self.groupNames + kinds.map(\.name) }

    /// A name as people type it, in the form in which it is compared.
    package static func normalised(_ name: String) -> String {
        String(name.trimmed.lowercased().map { $0 == "_" ? "-" : $0 })
    }

    /// The kinds that a kind's, a type's or a tier's name stands for.
    package func kinds(named typed: String) throws(Failure) -> [Kind] {
        let name = Self.normalised(typed)
        guard names.contains(name) else { throw unknown(typed) }
        return kinds.filter {
            $0.name == name || ($0 !== Kind.trips && [$0.family.rawValue, $0.tier.rawValue].contains(name))
        }
    }

    package func unknown(_ name: String) -> Failure {
        Failure(saying: complaint(aboutUnknown: name), remedy: .listKinds)
    }

    /// Says that no kind has this name, and suggests the nearest one.
    package func complaint(aboutUnknown name: String) -> Message {
        if let nearest = Self.normalised(name).nearest(in: names) {
            return Message(
                "unknown kind {name}; did you mean {nearest}?",
                ["name": name.quoted, "nearest": nearest.quoted])
        }
        // A pasted key is not repeated. A long misspelt name looks like one, but is close to a real name.
        return name.quotedUnlessKey.map { Message("unknown kind {name}", ["name": $0]) } ?? "unknown kind"
    }
}

extension Kind {
    /// Whether the kind is turned on. Its own switch overrides its type's, which overrides its tier's.
    package func isOn(under switches: [String: Bool]) -> Bool {
        if let own = switches[name] { return own }
        if self === Kind.trips { return false }
        return switches[family.rawValue] ?? (family == .custom || switches[tier.rawValue] == true)
    }
}
