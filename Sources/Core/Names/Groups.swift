import Support

extension [String] {
    /// Returns these groups with `new` added, leaving out blank names and duplicates in any letter case.
    package func joining(groups new: some Sequence<String>) -> [String] {
        var seen = Set(map { $0.lowercased() } + [""])
        return self + new.map(\.trimmed).filter { seen.insert($0.lowercased()).inserted }
    }
}

extension AccountInfo {
    package func isIn(group: String) -> Bool {
        let wanted = group.trimmed.caseless
        return groups.contains { $0.caseless == wanted }
    }

    /// Splits a comma-separated list of groups. A group that the account is in stays whole, even if it has a
    /// comma.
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
    /// The accounts' groups, each once and in alphabetical order.
    package var groups: [String] {
        [String]().joining(groups: flatMap(\.info.groups)).sorted { $0.caseless < $1.caseless }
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
