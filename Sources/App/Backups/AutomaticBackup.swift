import Access
import Accounts
import BackupPolicy
import Config
import Context
import Folders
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
        package let place: FolderPlace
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
        try checkApart(folder)
        _ = try context.configFile.read().require(.backup)
    }

    /// Turns backups on, and makes the first if there is anything to put in it. If it fails, nothing has changed.
    package func turnOn(folder: String, password: String) throws -> Made? {
        try check(folder: folder)
        return try turnOn(folder: folder, key: AegisKey(password: password))
    }

    /// Sends later backups to another folder, under the password that they have.
    package func move(to folder: String) throws -> Made? {
        try check(folder: folder)
        guard let key = try storedKey()?.key else { throw Failure(.noBackupKey) }
        return try turnOn(
            folder: folder, key: key, passwordTime: (try? context.backupStatus.setup.read())?.passwordTime)
    }

    func turnOn(folder: String, key: AegisKey, passwordTime: Int? = nil) throws -> Made? {
        try checkApart(folder)
        let made = try exclusively {
            let status = context.backupStatus
            let setup = try? status.setup.read()
            let record = try? status.lastBackup.read()
            let setting = context.configFile.read().config.backupFolder
            var made: Made?
            try context.configFile.update { $0.backupFolder = Paths.portable(folder) }
            do {
                try context.folders.make(folder)
                var listed = try list(folder)
                try status.setup.write(
                    BackupSetup(
                        folder: Paths.portable(folder), passwordTime: passwordTime ?? context.now,
                        keyID: vault.installationTag()))
                made = try write(to: &listed, with: key)
                // The key is stored last, since overwriting the old one cannot be undone.
                try vault.setKey(
                    BackupKey(key, folder: Paths.portable(folder)), .backupKey, id: vault.installationTag())
            } catch {
                // Errors in undoing are dropped: the first failure is the one to report, and probably causes these
                // too.
                if let made { try? context.folders.remove(made.path) }
                try? status.setup.set(setup)
                try? status.lastBackup.set(record)
                _ = try? context.configFile.update { $0.backupFolder = setting }
                throw error
            }
            try status.record(nil, of: .backup)
            return made
        }
        context.dependencies.ensureService()
        return made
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
                let made = try writeAndPrune(in: folder, status: status)
                let isSame =
                    folder == wanted
                    || context.folders.spellings(of: folder).last
                        == context.folders.spellings(of: wanted).last
                guard isSame else {
                    throw Failure(
                        .backupsRedirected,
                        ["folder": Paths.abbreviated(folder), "other": Paths.abbreviated(wanted)])
                }
                tidy { try status.record(nil, of: .backup) }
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
        guard let last = try context.backupStatus.lastBackup.read(),
            let folder = try BackupFolder(last.folder, context.folders),
            !last.isAway(from: folder.listing)
        else { return nil }
        return try folder.open(last.name, with: key) != nil
    }

    /// Returns whether to remind the user to check the password, and records the reminder, so that it is rare.
    func takeReminder() throws -> Bool {
        guard var setup = try context.backupStatus.setup.read(), setup.wantsCheck(at: context.now) else {
            return false
        }
        setup.passwordTime = context.now
        // A reminder that cannot be recorded would come with every backup.
        return (try? context.backupStatus.setup.write(setup)) != nil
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

    private func checkApart(_ folder: String) throws {
        let followed = context.backupStatus.followedFolders.flatMap(context.folders.spellings)
        try BackupFolder.checkApart(backups: [folder, context.folders.resolved(folder)], following: followed)
    }

    /// A missing folder is not created, since it may be an unmounted drive, and the backups would land on this disk.
    private func list(_ path: String) throws(Failure) -> BackupFolder {
        guard let folder = try BackupFolder(path, context.folders) else {
            throw Failure(.folderMissing, ["folder": Paths.abbreviated(path)])
        }
        return folder
    }

    private func writeAndPrune(in path: String, status: BackupStatus) throws -> Made? {
        guard let stored = try storedKey() else { throw Failure(.noBackupKey) }
        var folder = try list(path)
        try BackupFolder.checkApart(
            backups: [path, folder.listing.resolvedPath], following: status.followedFolders)
        if let last = try? status.lastBackup.read(), last.folder == path, last.isAway(from: folder.listing) {
            throw Failure(.folderUnmounted, ["folder": Paths.abbreviated(path)])
        }
        let tag = try vault.installationTag()
        if try (vault.key(.backupKey, id: tag) as BackupKey?)?.folder != Paths.portable(path) {
            try vault.setKey(BackupKey(stored.key, folder: Paths.portable(path)), .backupKey, id: tag)
        }
        let made = try write(to: &folder, with: stored.key)
        let passwordTime = (try? status.setup.read())?.passwordTime ?? context.now
        tidy {
            try status.setup.set(
                BackupSetup(folder: Paths.portable(path), passwordTime: passwordTime, keyID: tag))
        }
        tidy { try folder.prune(tag: tag, keeping: context.config().backupsKept, with: stored.key) }
        return made
    }

    private func write(to folder: inout BackupFolder, with key: AegisKey) throws -> Made? {
        let loaded = try BackupContents.present(in: context)
        let contents = loaded.contents
        let digest = contents.digest
        guard !digest.isEmpty else {
            if let fault = loaded.faults.first { throw fault }
            return nil
        }
        let place = try context.folders.place(of: folder.path)
        let last = (try? context.backupStatus.lastBackup.read()).flatMap {
            $0.folder == folder.path ? BackupName($0.name) : nil
        }
        let name = folder.names.nextName(tag: try vault.installationTag(), after: last, at: context.now)
        try folder.write(contents, as: name, with: key)
        var record = BackupRecord(
            folder: folder.path, name: name, time: context.now, digest: digest.with(config: contents.config))
        record.folderIsMountPoint = folder.listing.isMountPoint
        record.stamp = folder.listing.files[name]?.stamp
        record.leavesDisk = place.leavesDisk
        if place.leavesDisk {
            tidy { try OtherCopies.record(backedUp: contents.accounts, in: context.locations) }
        }
        tidy { try context.backupStatus.lastBackup.write(record) }
        return Made(
            path: record.path, accounts: contents.accounts.count, catches: contents.catches.count,
            faults: loaded.faults, place: place)
    }

    /// Runs a step that follows the writing. Its failure is only a warning, or the backup would be made again and again.
    private func tidy(_ step: () throws -> Void) {
        do { try step() } catch { context.warn(Failure(error).at(.backupNotTidied)) }
    }

    private func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
        try Files.withLock(context.locations.path(of: .backup), work)
    }
}
