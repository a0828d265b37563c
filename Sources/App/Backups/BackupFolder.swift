import BackupPolicy
import Folders
import Formats
import Platform
import Support

/// A folder of our backups, as it was when it was last listed.
struct BackupFolder {
    let path: String
    private(set) var listing: FolderListing
    private let folders: UserFolders

    /// Nil if there is no such folder.
    init?(_ path: String, _ folders: UserFolders) throws(Failure) {
        guard let listing = try folders.list(path, suffixes: [".json"]) else { return nil }
        self.path = path
        self.listing = listing
        self.folders = folders
    }

    /// The backups' names, oldest first.
    var names: [BackupName] { [BackupName](among: Array(listing.files.keys)) }

    /// Returns nil if the backup is damaged or unreadable, and throws if the folder has stopped answering.
    func sealed(_ name: String) throws(Failure) -> SealedVault? {
        do {
            return try folders.read("\(path)/\(name)", size: listing.files[name]?.size ?? 0).flatMap {
                try? SealedVault(file: $0)
            }
        } catch {
            if error.code == .folderSilent { throw error }
            return nil
        }
    }

    /// Opens a backup. Returns nil if it is damaged or unreadable, or has another key.
    func open(_ name: String, with key: AegisKey) throws(Failure) -> BackupContents? {
        try sealed(name).flatMap { try? key.open($0) }
    }

    /// Writes a backup, and takes it away again unless it reads back as it should.
    mutating func write(_ contents: BackupContents, as name: String, with key: AegisKey) throws {
        let file = "\(path)/\(name)"
        try folders.write(Array(key.seal(contents).utf8), to: file, replacing: false)
        listing = try folders.list(path, suffixes: [".json"]) ?? listing
        guard try open(name, with: key)?.holdsAll(of: contents) == true else {
            try folders.remove(file)
            throw Failure(.backupDiffers).at(.cannotReadBack, ["path": Paths.abbreviated(file)])
        }
    }

    func prune(tag: String, keeping count: Int, with key: AegisKey) throws {
        for name in try names.surplus(tag: tag, keeping: count, open: { try open($0.text, with: key) }) {
            try folders.remove("\(path)/\(name.text)")
        }
    }

    /// Throws unless the backups are outside the phones' folders, into which nothing of ours is written. Each side
    /// may be spelled in several ways, because of symlinks.
    static func checkApart(backups spellings: [String], following phoneFolders: [String]) throws(Failure) {
        let followed = phoneFolders.first { folder in spellings.contains { $0.isInside(folder) } }
        if let followed { throw Failure(.insideFollowedFolder, ["folder": Paths.abbreviated(followed)]) }
    }
}

extension UserFolders {
    /// A path as it is given, and with its symlinks resolved. A folder that does not answer has only the first, so that
    /// it holds up no other folder's job.
    func spellings(of folder: String) -> [String] {
        var hasty = self
        hasty.timeout = 2
        return [folder] + [try? hasty.resolved(folder)].compactMap(\.self)
    }
}
