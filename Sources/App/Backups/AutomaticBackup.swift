import Accounts
import BackupPolicy
import Codes
import Config
import Context
import Formats
import Gets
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

    private let vault: Vault
    private let configFile = ConfigFile()

    package init(_ vault: Vault) { self.vault = vault }

    /// Refuses a folder that will not do, and makes one that is missing. Call it before asking for a password.
    package func check(folder: String) throws {
        try configFile.load().checkApart(backups: folder)
        try Files.makeDirectory(folder)
    }

    /// Makes the first backup too, if there is anything to put in it.
    package func turnOn(folder: String, password: String) throws -> Made? {
        let key = try AegisKey(password: password)
        try check(folder: folder)
        return try exclusively {
            try vault.setKey(key, .backupKey, id: Self.keyID)
            let config = try configFile.apply { _ in [.backupFolder(Paths.portable(folder))] }
            return try Safety(config).recording(.backup) { try write(under: config, to: folder, force: true) }
        }
    }

    /// The backups stay, and their password opens them as before.
    package func turnOff() throws {
        try exclusively {
            let config = try configFile.apply { $0.backupFolder == nil ? [] : [.backupFolder(nil)] }
            try Safety(config).fault(with: .backup).remove()
            try vault.deleteKey(.backupKey, id: Self.keyID)
        }
    }

    /// Throws if the keyring has lost the key that backups are written with.
    package func checkKey() throws { _ = try key() }

    /// Without `force`, only if one is due. Nil if none was made.
    package func run(force: Bool) throws -> Made? {
        try exclusively {
            let config = try configFile.load()
            let safety = Safety(config)
            guard let folder = safety.folder else { throw Failure("backups are off", remedy: .setUpBackups) }
            return try safety.recording(.backup) {
                try config.checkApart(backups: folder)
                return try write(under: config, to: folder, force: force, checksMount: true)
            }
        }
    }

    private func write(under config: Config, to folder: String, force: Bool, checksMount: Bool = false) throws
        -> Made?
    {
        let safety = Safety(config)
        let (accounts, collection) = try vault.settledContents()
        let catches = collection.value.catches
        let digest = ContentDigest(accounts: accounts.value, catches: catches)
        let now = WallClock.now
        let last = try safety.lastBackup.read()
        let isUnmounted =
            checksMount && last?.folder == folder && last?.folderIsMountPoint == true
            && !Files.isMountPoint(folder)
        let isThere = Files.isDirectory(folder) && !isUnmounted
        let wasDeleted = isThere && last.map { !Files.exists($0.path) } == true
        let isDue = BackupRecord.due(after: last, of: digest, in: folder, now: now) == now
        guard !digest.isEmpty else { return nil }
        // Even if none is due: a keyring that was restored has the same accounts, and no key.
        let key = try key()
        guard force || isDue || wasDeleted else { return nil }
        // Making the folder anew could put the backups on the very disk that they are to outlive.
        guard isThere else {
            throw Failure(
                "the backup folder \(Paths.abbreviated(folder)) is \(isUnmounted ? "not mounted" : "missing")"
            )
        }

        let names = BackupNames(tag: try vault.installationTag())
        let name = names.next(at: now, among: Files.entries(of: folder))
        let path = "\(folder)/\(name)"
        try write(accounts.value, catches, to: path, with: key)
        let faults = accounts.faults + collection.faults
        let isWhole = accounts.faults.isEmpty && accounts.lost == 0
        try safety.lastBackup.write(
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

    private func key() throws -> AegisKey {
        guard let key: AegisKey = try vault.key(.backupKey, id: Self.keyID) else {
            throw Failure("the keyring has no key to write backups with", remedy: .setUpBackups)
        }
        return key
    }

    /// A file that does not read back as it should is taken away again.
    private func write(_ accounts: [Account], _ catches: [Catch], to path: String, with key: AegisKey) throws
    {
        let saved = try StoredCatches.encode(catches)
        let text = try key.vault(
            of: accounts, pictures: PictureFolder().pictures(of: accounts), catches: saved)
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
        try Files.withLock(Paths.state + "/backup.lock", work)
    }
}

extension Config {
    /// A followed folder is the phone's, and nothing of ours is written into it.
    func checkApart(backups folder: String, following extra: [String] = []) throws(Failure) {
        let followed = (followedFolders.map(Paths.expanded) + extra).first {
            (Paths.resolved(folder) + "/").hasPrefix(Paths.resolved($0) + "/")
        }
        guard let followed else { return }
        throw Failure(
            "backups cannot go into \(Paths.abbreviated(followed)), which is the phone's folder",
            hint: "give each a folder of its own")
    }
}
