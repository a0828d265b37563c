import Support

extension [String] {
    /// These groups, and those of `new` that are neither blank nor among them. Letter case makes no difference.
    package func joining(groups new: some Sequence<String>) -> [String] {
        var seen = Set(map { $0.lowercased() } + [""])
        return self + new.map(\.trimmed).filter { seen.insert($0.lowercased()).inserted }
    }
}

extension AccountInfo {
    package func isIn(group: String) -> Bool {
        let wanted = group.trimmed.lowercased()
        return groups.contains { $0.lowercased() == wanted }
    }

    /// The names in a list with commas between. One of its own groups stays whole, even with a comma in it.
    package func groups(typed list: String) -> [String] {
        func pieces(of text: String) -> [String] { text.split(separator: ",").map(\.trimmed) }
        var rest = pieces(of: list)[...]
        var names: [String] = []
        while let first = rest.first {
            let own = groups.first { pieces(of: $0).count > 1 && rest.starts(with: pieces(of: $0)) }
            names.append(own ?? first)
            rest = rest.dropFirst(own.map(pieces)?.count ?? 1)
        }
        return names
    }
}

extension Array where Element: Findable {
    /// Every group once, in the order of the alphabet.
    package var groups: [String] {
        [String]().joining(groups: flatMap(\.info.groups)).sorted { $0.lowercased() < $1.lowercased() }
    }

    /// The accounts in a group. It throws if there are none, since the name is then probably mistyped.
    package func members(of group: String) throws(Failure) -> [Element] {
        let members = filter { $0.info.isIn(group: group) }
        guard members.isEmpty else { return members }
        let known = groups.prefix(30).map(\.quoted).joined(separator: ", ")
        throw Failure(.emptyGroup, ["group": group.quoted, "groups": known])
    }

    /// The favourites and then the others, each in the order that they have.
    package var favouritesFirst: [Element] { filter(\.info.isFavourite) + filter { !$0.info.isFavourite } }
}
