import Support

/// The names of one installation's backups: `checkem-backup-20270314-150926-TAG.json`, in UTC. Several
/// machines can share a folder, and each prunes only its own.
package struct BackupNames: Sendable {
    package static let prefix: String = "checkem-backup-"

    private let suffix: String

    package init(tag: String) { suffix = "-\(tag).json" }

    /// Of every installation, oldest first.
    package static func all(among names: [String]) -> [String] {
        names.filter { $0.hasPrefix(prefix) && $0.hasSuffix(".json") && stampedTime(in: $0) != nil }.sorted()
    }

    /// Later than all that are there, even after the clock has been put back.
    package func next(at now: Int, among names: [String]) -> String {
        let time = max(now, (own(among: names).last.flatMap(stampedTime) ?? 0) + 1)
        return Self.prefix + utc.format(time, "%Y%m%d-%H%M%S") + suffix
    }

    /// All but the newest `count`, and the last of each month.
    package func surplus(among names: [String], keeping count: Int) -> [String] {
        let own = own(among: names)
        let monthLength = Self.prefix.count + "202703".count
        return zip(own.dropLast(count), own.dropFirst())
            .filter { $0.prefix(monthLength) == $1.prefix(monthLength) }.map(\.0)
    }

    private func own(among names: [String]) -> [String] {
        let length = Self.prefix.count + "20270314-150926".count + suffix.count
        return Self.all(among: names).filter { $0.hasSuffix(suffix) && $0.count == length }
    }
}

private let utc = LocalCalendar { _ in 0 }

/// The time in a name such as `aegis-backup-20270314-150926.json`, taken as UTC.
package func stampedTime(in name: String) -> Int? {
    let parts = name.split { $0 == "-" || $0 == "." }.map(Array.init)
    guard parts.count > 3, parts[2].count == 8, parts[3].count == 6 else { return nil }
    let digits = parts[2] + parts[3]
    let fields = [0..<4, 4..<6, 6..<8, 8..<10, 10..<12, 12..<14].map { String(digits[$0]) }
    return utc.time(from: "\(fields[..<3].joined(separator: "-"))T\(fields[3...].joined(separator: ":"))Z")
}
