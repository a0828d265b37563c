import Names
import Support

// Details as parameters of a URI, so that one keyring item stays one account.
extension Details {
    static let parameterPrefix = "checkem-"

    private enum Name: String {
        case alias, group, favourite, note, icon, added, uuid, site
        case suggestedSite = "suggested-site"
        case edited, removed, disputed, successor
        case followedFrom = "followed-from"
        case earlierNote = "earlier-note"
        case ownKey = "own-key"
    }

    package var parameters: [Account.Parameter] {
        var values: [(name: Name, value: String)] = [(.alias, alias)]
        values += groups.map { (.group, $0) }
        values += [
            (.favourite, isFavourite ? "1" : ""), (.note, note), (.icon, icon?.hex ?? ""),
            (.added, added.map(String.init) ?? ""), (.uuid, uuid), (.followedFrom, followedFrom),
        ]
        values += sites.map { (.site, $0.text) } + suggestedSites.map { (.suggestedSite, $0.text) }
        let times = history.editTimes.sorted(by: <).map { "\($0).\($1)" }
        values += [
            (.edited, times.joined(separator: "_")), (.removed, history.removalReason?.rawValue ?? ""),
            (.disputed, history.disputedKey?.padded(to: 16, radix: 16) ?? ""),
            (.successor, history.successorKey?.padded(to: 16, radix: 16) ?? ""),
            (.ownKey, history.hasOwnKey ? "1" : ""),
        ]
        values += history.earlierNotes.map { (.earlierNote, $0) }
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
            case .site: if let site = try? Origin(value) { sites.append(site) }
            case .suggestedSite: if let site = try? Origin(value) { suggestedSites.append(site) }
            case .uuid: uuid = value
            case .followedFrom: followedFrom = value
            case .edited: history.editTimes = Self.times(in: value)
            case .removed: history.removalReason = RemovalReason(rawValue: value)
            case .disputed: history.disputedKey = UInt64(value, radix: 16)
            case .successor: history.successorKey = UInt64(value, radix: 16)
            case .ownKey: history.hasOwnKey = value == "1"
            case .earlierNote:
                if value.utf8.count <= Limits.accountBytes { keepAsOldestEarlierNotes([value]) }
            case nil: others.append(parameter)
            }
        }
        if !groups.isEmpty { join(groups: groups) }
        if sites.count > 1 { sites = sites.joining([]) }
    }

    /// Reads edit times, as in "name.1805036970_note.1805036999".
    private static func times(in text: String) -> [String: Int] {
        var times: [String: Int] = [:]
        for pair in text.prefix(1 << 10).split(separator: "_").map({ $0.split(separator: ".") }) {
            guard pair.count == 2, let time = Int(pair[1]), Limits.times.contains(time) else { continue }
            times[String(pair[0])] = time
        }
        return times
    }
}
