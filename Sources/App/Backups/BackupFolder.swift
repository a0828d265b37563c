import BackupPolicy
import Formats
import Platform
import Support

/// A folder of our backups.
struct BackupFolder {
    let path: String

    /// The backups' names, oldest first.
    var names: [BackupName] { [BackupName](among: Files.entries(of: path)) }

    func sealed(_ name: String) throws -> SealedVault {
        try SealedVault(file: Files.read("\(path)/\(name)", limit: Limits.backupBytes))
    }

    /// Opens a backup. Returns nil if it is damaged or unreadable, or has another key.
    func open(_ name: String, with key: AegisKey) -> BackupContents? { try? key.open(sealed(name)) }

    /// Writes a backup, and takes it away again unless it reads back as it should.
    func write(_ contents: BackupContents, as name: String, with key: AegisKey) throws {
        let file = "\(path)/\(name)"
        try Files.writePrivately(Array(key.seal(contents).utf8), to: file, replacing: false)
        do {
            guard try key.open(sealed(name))?.holdsAll(of: contents) == true else {
                throw Failure(.backupDiffers)
            }
        } catch {
            try Files.remove(file)
            throw Failure(error).at(.cannotReadBack, ["path": Paths.abbreviated(file)])
        }
    }

    func prune(tag: String, keeping count: Int, with key: AegisKey) throws(Failure) {
        for name in names.surplus(tag: tag, keeping: count, open: { open($0.text, with: key) }) {
            try Files.remove("\(path)/\(name.text)")
        }
    }
}
