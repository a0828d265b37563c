import BackupPolicy

/// A file in a followed folder.
package struct PhoneFile: Equatable, Sendable {
    package let name: String
    /// When it was last written, in Unix milliseconds. Syncthing and Nextcloud keep the phone's time.
    package let modified: Int

    package init(name: String, modified: Int) {
        self.name = name
        self.modified = modified
    }

    /// Those that may be a phone's backups, newest first: no drafts, no conflict copies and none of ours.
    package static func candidates(among files: [PhoneFile]) -> [PhoneFile] {
        files.filter { file in
            file.name.hasSuffix(".json") && ![".", BackupNames.prefix].contains(where: file.name.hasPrefix)
                && [".sync-conflict-", "(conflicted copy"].allSatisfy { file.name.firstRange(of: $0) == nil }
        }.sorted { ($0.modified, $0.name) > ($1.modified, $1.name) }
    }
}

/// Tells news from an old vault that has been put back. A vault holds no time or revision of its own.
package struct PhoneFileLog: Codable, Equatable, Sendable {
    private static let mostNonces = 500
    /// A name has the phone's local time, and no two time zones are further apart than this.
    private static let zoneSpread = 26 * 3600

    private var nonces: [String] = []
    private var lastModified = 0
    private var lastStamp = 0

    package init() {}

    package func hasSeen(nonce: String) -> Bool { nonces.contains(nonce) }

    /// Notes a vault that the phone's key has opened, and says whether it is newer than all before it.
    package mutating func admit(_ file: PhoneFile, nonce: String, nowMilliseconds: Int) -> Bool {
        guard !hasSeen(nonce: nonce) else { return false }
        nonces = nonces.suffix(Self.mostNonces - 1) + [nonce]
        // Times from the future are not believed, or one wrong clock would hold back all later files.
        let modified = min(file.modified, nowMilliseconds)
        let stamp = stampedTime(in: file.name).map { min($0, nowMilliseconds / 1000) }
        guard modified >= min(lastModified, nowMilliseconds),
            stamp.map({ $0 + Self.zoneSpread >= lastStamp }) ?? true
        else { return false }
        lastModified = modified
        lastStamp = stamp ?? lastStamp
        return true
    }
}
