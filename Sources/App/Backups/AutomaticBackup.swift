import Accounts
import BackupPolicy
import Context
import Formats
import Gets
import Keyring
import Platform
import Support
import Vault

/// Writes encrypted backups into the folder that gets.toml names, with a key from the keyring.
package struct AutomaticBackup {
    package struct Made: Sendable {
        package let path: String
        package let accounts: Int
        package let catches: Int
        /// What it lacks.
        package let faults: [Failure]
    }

    private static let keyID = "backups"

    private let context: Context
    private var vault: Vault { context.vault }

    package init(_ context: Context) { self.context = context }

    /// Refuses a folder that will not do, and makes one that is missing. Call it before asking for a password.
    package func check(folder: String) throws {
        try JobFailure.checkApart(backups: folder, following: context.backupStatus.followedFolders)
        try Files.makeDirectory(folder)
    }

    /// Turns backups on, and makes the first if there is anything to put in it.
    package func turnOn(folder: String, password: String) throws -> Made? {
        let key = try AegisKey(password: password)
        try check(folder: folder)
        return try exclusively {
            try vault.setKey(key, .backupKey, id: Self.keyID)
            try context.configFile.update { $0.backupFolder = Paths.portable(folder) }
            return try recording { try write(to: folder, checksMount: false) }
        }
    }

    /// Turns backups off. Those that were made stay, and their password opens them as before.
    package func turnOff() throws {
        try exclusively {
            try context.configFile.update { $0.backupFolder = nil }
            try context.backupStatus.record(nil, of: .backup)
            try vault.deleteKey(.backupKey, id: Self.keyID)
        }
    }

    /// Makes a backup, unless there is nothing to put in it.
    package func run() throws -> Made? {
        try exclusively {
            guard let folder = context.backupStatus.folder else {
                throw Failure("backups are off", remedy: .setUpBackups)
            }
            return try recording { try write(to: folder, checksMount: true) }
        }
    }

    private func recording(_ work: () throws -> Made?) throws -> Made? {
        do {
            let made = try work()
            try context.backupStatus.record(nil, of: .backup)
            return made
        } catch  where !(error is KeyringUnavailable) {
            // A disk that is too full for this is most likely the very failure.
            try? context.backupStatus.record(JobFailure(error), of: .backup)
            throw error
        }
    }

    private func write(to folder: String, checksMount: Bool) throws -> Made? {
        let config = context.config()
        let status = BackupStatus(config, context.locations)
        try JobFailure.checkApart(backups: folder, following: status.followedFolders)
        let (accounts, collection) = try vault.settledContents()
        let catches = collection.value.catches
        let digest = ContentDigest(accounts: accounts.value, catches: catches)
        guard !digest.isEmpty else { return nil }
        guard let key: AegisKey = try vault.key(.backupKey, id: Self.keyID) else {
            throw JobFailure.noBackupKey
        }
        let last = try status.lastBackup.read()
        // Making the folder anew could put the backups on the very disk that they are to outlive.
        if checksMount, last?.folder == folder, last?.folderIsMountPoint == true, !Files.isMountPoint(folder)
        {
            throw JobFailure.folderUnmounted(folder: Paths.abbreviated(folder))
        }
        guard Files.isDirectory(folder) else {
            throw JobFailure.folderMissing(folder: Paths.abbreviated(folder))
        }
        let now = context.now
        let names = BackupNames(tag: try vault.installationTag())
        let name = names.next(at: now, among: Files.entries(of: folder))
        let path = "\(folder)/\(name)"
        try write(accounts.value, catches, to: path, with: key)
        let faults = accounts.faults + collection.faults
        let isWhole = accounts.faults.isEmpty && accounts.lost == 0
        try status.lastBackup.write(
            BackupRecord(
                folder: folder, name: name, time: now, digest: digest,
                folderIsMountPoint: Files.isMountPoint(folder), lastWhole: isWhole ? path : last?.lastWhole))
        // The older ones may have what this one lacks.
        if isWhole && faults.isEmpty {
            for old in names.surplus(among: Files.entries(of: folder), keeping: config.backupsKept) {
                try Files.remove("\(folder)/\(old)")
            }
        }
        return Made(path: path, accounts: accounts.value.count, catches: catches.count, faults: faults)
    }

    /// A file that does not read back as it should is taken away again.
    private func write(_ accounts: [Account], _ catches: [Catch], to path: String, with key: AegisKey) throws
    {
        let saved = try StoredCatches.encode(catches)
        let text = try key.vault(
            of: accounts, pictures: context.pictures.pictures(of: accounts), catches: saved)
        try Files.writePrivately(Array(text.utf8), to: path, replacing: false)
        do {
            let copy = try key.open(SealedVault(file: Files.read(path, limit: Limits.importBytes)))?.imported
            guard let copy, copy.savedCatches == [saved],
                copy.accounts.elementsEqual(
                    accounts, by: { $0.credential == $1.credential && $0.counter == $1.counter })
            else { throw Failure("it differs from what was written") }
        } catch {
            try Files.remove(path)
            throw Failure(error).at("cannot read back \(Paths.abbreviated(path))")
        }
    }

    private func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
        try Files.withLock(context.locations.lock("backup"), work)
    }
}

extension JobFailure {
    /// Throws unless the backups are outside the phones' folders, into which nothing of ours is written.
    static func checkApart(backups folder: String, following folders: [String]) throws(JobFailure) {
        let followed = folders.first { (Paths.resolved(folder) + "/").hasPrefix(Paths.resolved($0) + "/") }
        if let followed { throw .insideFollowedFolder(folder: Paths.abbreviated(followed)) }
    }
}
