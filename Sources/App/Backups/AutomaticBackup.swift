import Access
import Accounts
import BackupPolicy
import Config
import Context
import Formats
import Keyring
import Platform
import Support
import Vault

/// Writes encrypted backups into a folder, with a key from the keyring.
package struct AutomaticBackup {
    package struct Made: Sendable {
        package let path: String
        package let accounts: Int
        package let catches: Int
        /// Failures of items left out of the backup.
        package let faults: [Failure]
    }

    private let context: Context
    private var vault: Vault { context.vault }

    package init(_ context: Context) { self.context = context }

    /// Refuses a folder that will not do. Call it before asking for a password.
    package func check(folder: String) throws {
        try checkPlace(folder)
        try vault.prepare()
        try vault.lock.checkFitForKeys()
        try vault.lock.require(.destruction)
    }

    /// The part of `check` that does not depend on the lock.
    func checkPlace(_ folder: String) throws {
        try BackupFolder.checkApart(backups: folder, following: context.backupStatus.followedFolders)
        _ = try context.configFile.read().require(.backup)
    }

    /// Turns backups on, and makes the first if there is anything to put in it. If it fails, nothing has changed.
    package func turnOn(folder: String, password: String) throws -> Made? {
        try check(folder: folder)
        return try turnOn(folder: folder, key: AegisKey(password: password))
    }

    func turnOn(folder: String, key: AegisKey) throws -> Made? {
        try BackupFolder.checkApart(backups: folder, following: context.backupStatus.followedFolders)
        return try exclusively {
            let status = context.backupStatus
            let setup = try? status.setup.read()
            let record = try? status.lastBackup.read()
            let setting = context.configFile.read().config.backupFolder
            var made: Made?
            try context.configFile.update { $0.backupFolder = Paths.portable(folder) }
            do {
                try Files.makeDirectory(folder)
                try status.setup.write(
                    BackupSetup(
                        folder: Paths.portable(folder), passwordTime: context.now,
                        keyID: vault.installationTag()))
                made = try write(to: BackupFolder(path: folder), with: key)
                // The key is stored last, since overwriting the old one cannot be undone.
                try vault.setKey(
                    BackupKey(key, folder: Paths.portable(folder)), .backupKey, id: vault.installationTag())
            } catch {
                // Errors in undoing are dropped: the first failure is the one to report, and probably causes these
                // too.
                if let made { try? Files.remove(made.path) }
                try? status.setup.set(setup)
                try? status.lastBackup.set(record)
                _ = try? context.configFile.update { $0.backupFolder = setting }
                throw error
            }
            try status.record(nil, of: .backup)
            return made
        }
    }

    /// Turns backups off. Those that were made stay, and their password opens them as before.
    package func turnOff() throws {
        try vault.lock.require(.destruction)
        try exclusively {
            try context.configFile.update { $0.backupFolder = nil }
            try context.backupStatus.setup.remove()
            try context.backupStatus.record(nil, of: .backup)
            try vault.deleteKey(.backupKey, id: vault.installationTag())
            try vault.deleteKey(.backupKey, id: Migrations.sharedBackupKeyID)
        }
    }

    /// Makes a backup, unless there is nothing to put in it.
    package func run() throws -> Made? {
        // A closed lock is no failure of the backups, so it is checked before anything is recorded.
        if context.backupStatus.folder != nil { try vault.lock.requireOpen() }
        return try exclusively {
            let status = context.backupStatus
            guard let wanted = status.folder else { throw Failure(.backupsOff) }
            do {
                let folder = try sealedFolder() ?? wanted
                let made = try writeAndPrune(BackupFolder(path: folder), status: status)
                guard Paths.resolved(folder) == Paths.resolved(wanted) else {
                    throw Failure(
                        .backupsRedirected,
                        ["folder": Paths.abbreviated(folder), "other": Paths.abbreviated(wanted)])
                }
                try status.record(nil, of: .backup)
                return made
            } catch  where !(error is KeyringUnavailable) {
                // If this cannot be recorded, the disk is probably full, and that is the failure which is thrown.
                try? status.record(Failure(error), of: .backup)
                throw error
            }
        }
    }

    /// Makes a backup if anything has changed since the last.
    func runIfDue() throws {
        let contents = try BackupContents.present(in: context).contents
        let last = try context.backupStatus.lastBackup.read()
        if last?.digest != contents.digest.with(config: contents.config) { _ = try run() }
    }

    /// The folder that the lock vouches for. Nil while the lock is off.
    func sealedFolder() throws -> String? {
        guard try vault.lock.state() != .off else { return nil }
        return try storedKey()?.folder.map(Paths.expanded)
    }

    /// Turns backups on again if they were stopped by editing files, and not with the password.
    func resumeIfStopped() throws {
        guard context.backupStatus.folder == nil, try vault.hasKey(.backupKey) else { return }
        let tag = try vault.installationTag()
        guard let folder = (try vault.key(.backupKey, id: tag) as BackupKey?)?.folder else { return }
        try context.backupStatus.setup.write(
            BackupSetup(folder: folder, passwordTime: context.now, keyID: tag))
        context.warn(Failure(.backupsResumed, ["folder": folder.printable]))
    }

    /// Whether the last backup still opens with the stored key; nil if there is none, or its folder is away.
    package func isLastSound() throws -> Bool? {
        guard let key = try storedKey()?.key else { throw Failure(.noBackupKey) }
        guard let last = try context.backupStatus.lastBackup.read(), !context.backupStatus.isAway(last) else {
            return nil
        }
        return BackupFolder(path: last.folder).open(last.name, with: key) != nil
    }

    /// Returns whether to remind the user to check the password, and records the reminder, so that it is rare.
    func takeReminder() throws -> Bool {
        guard var setup = try context.backupStatus.setup.read(), setup.wantsCheck(at: context.now) else {
            return false
        }
        setup.passwordTime = context.now
        try context.backupStatus.setup.write(setup)
        return true
    }

    /// This installation's key, or else one that it can inherit.
    func storedKey() throws -> BackupKey? {
        let ids = [
            try vault.installationTag(), (try? context.backupStatus.setup.read())?.keyID,
            Migrations.sharedBackupKeyID,
        ]
        for case let id? in ids { if let key: BackupKey = try vault.key(.backupKey, id: id) { return key } }
        return nil
    }

    private func writeAndPrune(_ folder: BackupFolder, status: BackupStatus) throws -> Made? {
        let name = Paths.abbreviated(folder.path)
        try BackupFolder.checkApart(backups: folder.path, following: status.followedFolders)
        guard let key = try storedKey()?.key else { throw Failure(.noBackupKey) }
        // A missing folder is not created, since it may be an unmounted drive, and the backups would land on this
        // disk.
        guard Files.isDirectory(folder.path) else { throw Failure(.folderMissing, ["folder": name]) }
        if let last = try? status.lastBackup.read(), last.folder == folder.path, status.isAway(last) {
            throw Failure(.folderUnmounted, ["folder": name])
        }
        let made = try write(to: folder, with: key)
        let passwordTime = (try? status.setup.read())?.passwordTime ?? context.now
        let tag = try vault.installationTag()
        if try (vault.key(.backupKey, id: tag) as BackupKey?)?.folder != Paths.portable(folder.path) {
            try vault.setKey(BackupKey(key, folder: Paths.portable(folder.path)), .backupKey, id: tag)
        }
        try status.setup.set(
            BackupSetup(folder: Paths.portable(folder.path), passwordTime: passwordTime, keyID: tag))
        try folder.prune(tag: tag, keeping: context.config().backupsKept, with: key)
        return made
    }

    private func write(to folder: BackupFolder, with key: AegisKey) throws -> Made? {
        let loaded = try BackupContents.present(in: context)
        let contents = loaded.contents
        let digest = contents.digest
        guard !digest.isEmpty else {
            if let fault = loaded.faults.first { throw fault }
            return nil
        }
        let name = folder.names.nextName(tag: try vault.installationTag(), at: context.now)
        let path = "\(folder.path)/\(name)"
        try folder.write(contents, as: name, with: key)
        try context.backupStatus.lastBackup.write(
            BackupRecord(
                folder: folder.path, name: name, time: context.now,
                digest: digest.with(config: contents.config),
                folderIsMountPoint: Files.isMountPoint(folder.path), stamp: Files.facts(of: path)?.stamp))
        return Made(
            path: path, accounts: contents.accounts.count, catches: contents.catches.count,
            faults: loaded.faults)
    }

    private func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
        try Files.withLock(context.locations.path(of: .backup), work)
    }
}

extension BackupFolder {
    /// Throws unless the backups are outside the phones' folders, into which nothing of ours is written.
    static func checkApart(backups folder: String, following folders: [String]) throws(Failure) {
        let followed = folders.first { (Paths.resolved(folder) + "/").hasPrefix(Paths.resolved($0) + "/") }
        if let followed { throw Failure(.insideFollowedFolder, ["folder": Paths.abbreviated(followed)]) }
    }
}
