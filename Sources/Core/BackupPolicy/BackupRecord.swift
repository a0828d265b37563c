import Support

/// The last backup that this installation made.
package struct BackupRecord: Codable, Equatable, Sendable {
    package let folder: String
    package let name: String
    package let time: Int
    package let digest: ContentDigest
    /// Whether the folder was a mount point. An unmounted drive leaves an empty folder behind, on another disk.
    package let folderIsMountPoint: Bool
    /// The file's size and its time in milliseconds, by which damage is noticed without a key.
    package let stamp: [Int]?

    package init(
        folder: String, name: String, time: Int, digest: ContentDigest, folderIsMountPoint: Bool,
        stamp: [Int]?
    ) {
        self.folder = folder
        self.name = name
        self.time = time
        self.digest = digest
        self.folderIsMountPoint = folderIsMountPoint
        self.stamp = stamp
    }

    package var path: String { "\(folder)/\(name)" }

    /// When the next backup is to be made, or nil if there is nothing new. Catches alone wait for a day.
    package static func due(after last: BackupRecord?, of digest: ContentDigest, in folder: String, now: Int)
        -> Int?
    {
        guard !digest.isEmpty else { return nil }
        guard let last, last.folder == folder, last.digest.accounts == digest.accounts,
            last.digest.config == digest.config
        else { return now }
        guard last.digest.catches != digest.catches else { return nil }
        // Ignore a time in the future, or it would delay the backup for as long as the clock was wrong.
        return last.time <= now ? max(now, last.time + LocalCalendar.secondsPerDay) : now
    }
}
