import BackupPolicy
import Support

/// A file in a followed folder.
package struct PhoneFile: Equatable, Sendable {
    /// The most seconds between two time zones. A file's name has the phone's local time, in an unknown zone.
    static let zoneSpread = 26 * 3600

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

    /// The files that may be backups, likeliest newest first: no drafts and no conflict copies. Another machine's
    /// backups count only where no phone's are.
    package static func candidates(among files: [PhoneFile]) -> [PhoneFile] {
        let whole = files.filter { file in
            file.name.hasSuffix(".json") && !file.name.hasPrefix(".")
                && [".sync-conflict-", "(conflicted copy"].allSatisfy { file.name.firstRange(of: $0) == nil }
        }
        let phones = whole.filter { !$0.name.hasPrefix(BackupName.prefix) }
        return (phones.isEmpty ? whole : phones).sorted { $0.recency > $1.recency }
    }

    private var recency: (Int, Int, Int, String) { (number ?? 0, stamp ?? modified / 1000, modified, name) }
}
