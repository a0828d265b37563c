import BackupPolicy
import Support

/// A file in a followed folder.
package struct PhoneFile: Equatable, Sendable {
    /// The most seconds between two time zones. A file's name has the phone's local time, in an unknown zone.
    static let zoneSpread = 26 * 3600

    /// The endings of Aegis's and Ente's backups, and of Stratum's under both of its names.
    package static let suffixes: [String] = [".json", ".stratum", ".authpro"]

    package let name: String
    /// When it was last written, in Unix milliseconds. A copy may have lost the phone's time.
    package let modified: Int
    /// The time in its name.
    let stamp: Int?
    /// Its number, if it is another machine's backup.
    let number: Int?

    package init(name: String, modified: Int) {
        self.name = name
        self.modified = modified
        stamp = stampedTime(in: name)
        number = BackupName(name).flatMap { $0.number > 0 ? $0.number : nil }
    }

    /// Whether the file is a manual export, which may hold only one group of the vault.
    var mayBePartial: Bool { name.firstRange(of: "export") != nil }

    /// Whether it is one of our own backups, from another machine.
    package var isOurs: Bool { name.hasPrefix(BackupName.prefix) }

    /// Which of Ente's profiles wrote it, by what stands between the kind of backup and the date.
    package var profile: String? {
        guard stamp != nil, name.hasPrefix("ente-auth-"),
            let start = name.firstRange(of: "-backup-")?.upperBound
        else {
            return nil
        }
        return String(name[start...].dropLast("2027-03-14_15-09-26.json".count))
    }

    /// The files that may be backups, likeliest newest first: no drafts and no conflict copies.
    package static func candidates(among files: [PhoneFile]) -> [PhoneFile] {
        let whole = files.filter { file in
            suffixes.contains(where: file.name.hasSuffix) && !file.name.hasPrefix(".")
                && [".sync-conflict-", "(conflicted copy"].allSatisfy { file.name.firstRange(of: $0) == nil }
        }
        return whole.sorted { $0.recency > $1.recency }
    }

    private var recency: (Int, Int, Int, String) { (number ?? 0, stamp ?? modified / 1000, modified, name) }
}
