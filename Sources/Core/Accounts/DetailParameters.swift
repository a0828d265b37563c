import Support

// Details as parameters of a URI, so that one keyring item stays one account.
extension Details {
    static let parameterPrefix = "checkem-"

    private enum Name: String {
        case alias, group, favourite, note, icon, added, uuid
        case followedFrom = "followed-from"
    }

    package var parameters: [Account.Parameter] {
        var values: [(name: Name, value: String)] = [(.alias, alias)]
        values += groups.map { (.group, $0) }
        values += [
            (.favourite, isFavourite ? "1" : ""), (.note, note), (.icon, icon?.hex ?? ""),
            (.added, added.map(String.init) ?? ""), (.uuid, uuid), (.followedFrom, followedFrom),
        ]
        return values.filter { !$0.value.isEmpty }
            .map { Account.Parameter(name: Self.parameterPrefix + $0.name.rawValue, value: $0.value) }
            + others
    }

    /// Reads details from a URI's parameters. An invalid one is ignored, so that the account is not refused.
    package init(parameters: [Account.Parameter]) {
        self.init()
        var groups: [String] = []
        for parameter in parameters where parameter.name.utf8.starts(with: Self.parameterPrefix.utf8) {
            let name = Substring(parameter.name.utf8.dropFirst(Self.parameterPrefix.utf8.count))
            let value = parameter.value
            switch Name(rawValue: String(name)) {
            case .alias: alias = value.trimmed
            case .group: groups.append(value)
            case .favourite: isFavourite = value == "1" || value == "true"
            case .note: note = value
            case .icon: icon = IconHash(hex: value)
            case .added: added = Int(value).flatMap { Limits.times.contains($0) ? $0 : nil }
            case .uuid: uuid = value
            case .followedFrom: followedFrom = value
            case nil: others.append(parameter)
            }
        }
        if !groups.isEmpty { join(groups: groups) }
    }
}
