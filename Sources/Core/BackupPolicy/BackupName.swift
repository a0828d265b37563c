import Support

/// A backup's file name: `checkem-backup-20270314-150926-TAG-000017.json`. The time is in UTC, the tag is its
/// installation's, and the number is one more than any in the folder, so that no wrong clock upsets their order.
package struct BackupName: Comparable, Sendable {
    package static let prefix: String = "checkem-backup-"

    package let text: String
    package let tag: String
    /// The sequence number, or zero if the name has none.
    package let number: Int

    package init?(_ text: String) {
        let parts = text.dropLast(".json".count).split(separator: "-")
        guard text.hasPrefix(Self.prefix), text.hasSuffix(".json"), (5...6).contains(parts.count),
            stampedTime(in: text) != nil,
            let number = parts.count == 5 ? 0 : UInt32(parts[5])
        else { return nil }
        self.text = text
        tag = String(parts[4])
        self.number = Int(number)
    }

    package static func < (left: BackupName, right: BackupName) -> Bool {
        (left.number, left.text) < (right.number, right.text)
    }

    fileprivate var month: Substring { text.prefix(Self.prefix.count + "202703".count) }
}

extension [BackupName] {
    /// The backups among a folder's entries, oldest first.
    package init(among entries: [String]) { self = entries.compactMap(BackupName.init).sorted() }

    /// The numbers go on from `previous`, the last backup made here, even if every file has been deleted.
    package func nextName(tag: String, after previous: BackupName? = nil, at now: Int) -> String {
        let number = Swift.max(last?.number ?? 0, previous?.number ?? 0) + 1
        return "\(BackupName.prefix)\(utc.format(now, "%Y%m%d-%H%M%S"))-\(tag)-\(number.padded(to: 6)).json"
    }

    /// The backups of one installation that can be deleted. The newest `count` stay, and the last of each month.
    ///
    /// `open` gives nil for one that cannot be opened. The search goes back from the newest and ends at the first
    /// that has to stay, since the older ones had their turn before it.
    package func surplus(tag: String, keeping count: Int, open: (BackupName) throws -> BackupContents?)
        rethrows -> [BackupName]
    {
        let own = filter { $0.tag == tag }
        guard own.count > count, let newest = try own.last.flatMap(open) else { return [] }
        var surplus: [BackupName] = []
        var successor = own[own.count - count]
        for index in own.indices.dropLast(count).reversed() {
            guard own[index].month == own[index + 1].month else {
                successor = own[index]
                continue
            }
            guard let old = try open(own[index]),
                try newest.holdsAll(of: old) || open(successor)?.holdsAll(of: old) == true
            else { break }
            surplus.append(own[index])
        }
        return surplus
    }
}

private let utc = LocalCalendar { _ in 0 }

/// The time in a name, taken as UTC. The apps write `20270314-150926`, `2027-03-14_150926` or `2027-03-14_15-09-26`.
package func stampedTime(in name: String) -> Int? {
    let numbers = name.split { !("0"..."9").contains($0) }
    for lengths in [[8, 6], [4, 2, 2, 6], [4, 2, 2, 2, 2, 2]] {
        guard let place = numbers.map(\.count).firstRange(of: lengths) else { continue }
        let digits = Array(numbers[place].joined())
        let fields = [0..<4, 4..<6, 6..<8, 8..<10, 10..<12, 12..<14].map { String(digits[$0]) }
        return utc.time(
            from: "\(fields[..<3].joined(separator: "-"))T\(fields[3...].joined(separator: ":"))Z")
    }
    return nil
}
