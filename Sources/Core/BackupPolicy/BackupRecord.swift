import Support

/// The last backup that this installation made.
package struct BackupRecord: Codable, Equatable, Sendable {
    package let folder: String
    package let name: String
    package let time: Int
    package let digest: ContentDigest
    /// Whether the folder was a mount point. An unmounted drive leaves an empty folder behind, on another disk.
    package var folderIsMountPoint: Bool = false
    /// The file's size and its time in milliseconds, by which damage is noticed without a key.
    package var stamp: [Int]?
    /// Whether the folder was synced, or on another device. Earlier releases did not look.
    package var leavesDisk: Bool?

    package init(folder: String, name: String, time: Int, digest: ContentDigest) {
        self.folder = folder
        self.name = name
        self.time = time
        self.digest = digest
    }

    package var path: String { "\(folder)/\(name)" }

    /// Whether there is anything that the last backup lacks.
    package static func isDue(after last: BackupRecord?, of digest: ContentDigest, in folder: String) -> Bool
    {
        guard !digest.isEmpty else { return false }
        guard let last, last.leavesDisk != nil else { return true }
        return last.folder != folder || last.digest != digest
    }
}
