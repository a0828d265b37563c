import Accounts
import BackupPolicy
import Config
import Context
import Folders
import Formats
import Merging
import Names
import Platform
import Sealing
import Support
import Vault

/// Brings back everything from a folder of our backups, and resumes backups and following. It loses nothing that
/// is here, so it is safe to repeat.
package struct Recovery {
    package struct Report: Sendable {
        package internal(set) var accounts: [AccountInfo] = []
        package internal(set) var removed: Int = 0
        package internal(set) var alreadyThere: Int = 0
        /// How many of those that were there have got a note or other details back.
        package internal(set) var updated: Int = 0
        package internal(set) var catches: Int = 0
        package internal(set) var phones: [String] = []
        /// A failure for each part that could not be brought back.
        package internal(set) var failures: [Failure] = []
        /// What is left for the user to know or to do.
        package internal(set) var advice: [Failure] = []

        package var summary: Message {
            let amounts = [
                Message("{count} account", plural: "{count} accounts", ["count": accounts.count]),
                removed > 0
                    ? Message(
                        "{count} removed account", plural: "{count} removed accounts", ["count": removed])
                    : nil,
                catches > 0 ? Message("{count} catch", plural: "{count} catches", ["count": catches]) : nil,
                updated > 0
                    ? Message(
                        "the details of {count} account", plural: "the details of {count} accounts",
                        ["count": updated]) : nil,
            ].present.list
            guard alreadyThere > 0 else { return Message("Recovered {amounts}", ["amounts": amounts]) }
            return Message(
                "Recovered {amounts}; {known} already there", ["amounts": amounts, "known": alreadyThere])
        }

    }

    /// How much of the progress bar the reading of the backups takes.
    private static let readingShare = 0.1

    private let context: Context
    private let folder: BackupFolder
    private var report = Report()

    /// `path` is a folder or one of its backups. Nil means the folder that backups have gone to.
    package init(from path: String?, in context: Context) throws {
        guard let path = path ?? context.backupStatus.folder else {
            throw Failure(.backupFolderUnknown)
        }
        self.context = context
        let isFile = BackupName(Files.name(of: path)) != nil
        let place = isFile ? Files.directory(of: path) : path
        let name = Paths.abbreviated(place)
        guard let folder = try BackupFolder(place, context.folders) else {
            throw Failure(.folderMissing, ["folder": name])
        }
        guard !folder.names.isEmpty else {
            let isPhones = (try? FollowedFolder(place, context.folders).newestBackup()) != nil
            throw isPhones
                ? Failure(.phonesFolder, ["folder": name]) : Failure(.noOwnBackup, ["folder": name])
        }
        self.folder = folder
    }

    /// Throws unless the password or recovery key opens one of the backups.
    package func check(password: String) throws {
        var tried: Set<Set<String>> = []
        for name in folder.names.reversed() {
            guard let sealed = try folder.sealed(name.text) else { continue }
            if sealed.masterKey(recoveryKey: password) != nil { return }
            if tried.insert(sealed.slotIDs).inserted, (try? AegisKey(of: sealed, password: password)) != nil {
                return
            }
        }
        throw Failure(.opensNoBackup, ["folder": Paths.abbreviated(folder.path)])
    }

    /// Whether the text is a recovery key that opens one of the backups.
    package func takes(recoveryKey text: String) -> Bool {
        RecoveryKey(typed: text) != nil
            && folder.names.reversed().contains {
                (try? folder.sealed($0.text))?.masterKey(recoveryKey: text) != nil
            }
    }

    /// The lock and later backups get `newPassword`, if there is one. `givesUpLock` is for a closed lock whose password
    /// is forgotten. It is given up only once the backups have opened.
    package consuming func run(
        password: String, newPassword: String? = nil, givesUpLock: Bool = false,
        progress: (Double) -> Void = { _ in }
    ) throws -> Report {
        let lock = context.vault.lock
        try context.vault.prepare()
        let startsOver = try lock.isDamaged() || givesUpLock && lock.state() == .closed
        if !startsOver { try lock.require(.destruction) }
        let newKey = try newPassword.map(AegisKey.init(password:))
        let lost = try startsOver ? context.vault.knownFingerprints : context.vault.settledContents().lost
        let (plan, key) = try read(password: password, lost: lost) { progress($0 * Self.readingShare) }
        let contents = plan.contents
        if startsOver { try lock.startOver() }
        // The lock comes first, so that no key that it had sealed is ever stored without it.
        let turnsLockOn = try (startsOver || contents.hasLock) && lock.state() == .off
        if turnsLockOn {
            try lock.turnOn(password: newPassword ?? password)
            report.advice.append(newPassword == nil ? Failure(.lockRecovered) : Failure(.lockRecoveredAnew))
        }
        try lock.checkFitForKeys()
        // A recovery key that is here already may have been made to replace the one in the backups.
        if try context.vault.recoveryRecipients().isEmpty {
            try context.vault.addRecoveryRecipients(contents.recoveryRecipients)
        }
        try restoreAccounts(of: contents) { progress(Self.readingShare + $0 * (1 - Self.readingShare)) }
        attempt(Failure(.cannotRecoverPictures)) {
            let vault = $0.context.vault
            try vault.pictures.store(
                contents.pictures, for: vault.accounts().value + vault.accounts(.removed).value)
        }
        attempt(Failure(.cannotRecoverCollection)) {
            $0.report.catches = try $0.context.vault.restoreCatches(contents.catches).count
        }
        attempt(Failure(.cannotRecoverSettings)) {
            for text in plan.configs { try $0.restoreConfig(text) }
            if turnsLockOn { try lock.setTime($0.context.config().lock.after) }
        }
        // Another machine that shares the folder may have followed these very backups.
        for (path, link) in contents.phones.sorted(by: <) where !folder.path.isInside(Paths.expanded(path)) {
            attempt(Failure(.cannotResumeFollowing, ["folder": path.printable])) {
                try $0.resumeFollowing(path, link: link)
            }
        }
        attempt(Failure(.cannotResumeBackups)) {
            try $0.resumeBackups(with: newKey ?? key, isNew: newKey != nil)
        }
        if contents.isPartial { adviseOnPartialBackup(contents) }
        return report
    }

    /// Runs one part of the recovery. If it fails, that is reported under `part`, and the others go on.
    private mutating func attempt(_ part: Failure, _ work: (inout Recovery) throws -> Void) {
        do { try work(&self) } catch {
            report.failures.append(Failure(error).at(part.code, part.cause.values))
        }
    }

    /// Returns the key of the newest backup that opens.
    private mutating func read(password: String, lost: Set<UInt64>, progress: (Double) -> Void) throws -> (
        RecoveryPlan, AegisKey
    ) {
        var plan = RecoveryPlan(lost: lost, now: context.now)
        // Deriving a key is slow on purpose, and many backups have the same one.
        var keys: [Set<String>: AegisKey?] = [:]
        var newestKey: AegisKey?
        var closed = (newer: 0, older: 0)
        let names = folder.names
        for (index, name) in names.reversed().enumerated() {
            progress(Double(index) / Double(names.count))
            let sealed = try folder.sealed(name.text)
            if let sealed, keys[sealed.slotIDs] == nil || sealed.masterKey(recoveryKey: password) != nil {
                keys[sealed.slotIDs] = .some(try? AegisKey(of: sealed, password: password))
            }
            if let sealed, case let key?? = keys[sealed.slotIDs], let backup = try? key.open(sealed) {
                plan.take(backup, of: [name.tag] + sealed.slotIDs.sorted())
                newestKey = newestKey ?? key
            } else if newestKey == nil {
                closed.newer += 1
            } else {
                closed.older += 1
            }
        }
        guard let newestKey else {
            throw Failure(.opensNoBackup, ["folder": Paths.abbreviated(folder.path)])
        }
        if closed.newer > 0 { report.advice.append(Failure(.newerBackupsClosed, ["count": closed.newer])) }
        if closed.older > 0 { report.advice.append(Failure(.olderBackupsClosed, ["count": closed.older])) }
        if plan.contents.unreadItems > 0 {
            report.failures.append(
                Failure(.backupItemsUnread, ["count": plan.contents.unreadItems]))
        }
        return (plan, newestKey)
    }

    private mutating func restoreAccounts(of contents: BackupContents, progress: (Double) -> Void) throws {
        let outcome = try context.vault.merge(isAuthorised: true, now: context.now, progress: progress) {
            $0.recover(contents)
        }
        report.alreadyThere = contents.accounts.count - outcome.merge.added.count
        report.advice += outcome.merge.troubles
        for (change, result) in outcome.writes {
            switch (change, result) {
            case (.add, .success(let account?)): report.accounts.append(account.info)
            case (.addRemoved, .success): report.removed += 1
            case (_, .failure(let error)):
                report.failures.append(
                    Failure(error).at(.cannotRecoverAccount, ["account": change.result?.title ?? ""]))
            default: break
            }
        }
        report.updated = PhoneNews(outcome.merge).changed.count
    }

    private mutating func restoreConfig(_ text: String) throws {
        let file = context.configFile
        guard Files.exists(file.path) else {
            return try Files.save(Array(text.utf8), to: file.path, mode: 0o644)
        }
        let saved = ConfigReading(text, lastGood: "").config
        let merged = try file.update { $0.fillGaps(from: saved) }
        guard !saved.catalogue.kinds.allSatisfy(merged.catalogue.kinds.contains) else { return }
        let copy = Files.directory(of: file.path) + "/gets.recovered.toml"
        guard !report.advice.contains(where: { $0.code == .kindsRecoveredAside }) else { return }
        try Files.save(Array(text.utf8), to: copy, mode: 0o644)
        report.advice.append(
            Failure(.kindsRecoveredAside, ["path": Paths.abbreviated(copy)]))
    }

    private mutating func resumeFollowing(_ portablePath: String, link: String) throws {
        try Following(context).resume(folder: Paths.expanded(portablePath), link: link)
        report.phones.append(portablePath)
    }

    /// Backups that work already keep their folder and their password, unless the user has chosen a new one.
    private func resumeBackups(with key: AegisKey, isNew: Bool) throws {
        let backups = AutomaticBackup(context)
        let present = context.backupStatus.folder.flatMap { try? BackupFolder($0, context.folders) }
        let isWorking = (try? backups.storedKey()) != nil && present != nil
        context.dependencies.ensureService()
        _ = try isWorking && !isNew ? backups.run() : backups.turnOn(folder: folder.path, key: key)
    }

    private mutating func adviseOnPartialBackup(_ contents: BackupContents) {
        report.advice.append(
            Failure(.partialBackups)
        )
        for path in Set(contents.accounts.map(\.details.followedFrom)).sorted() where !path.isEmpty {
            guard (try? PhoneLinks(vault: context.vault).link(to: Paths.expanded(path))) == nil else {
                continue
            }
            report.advice.append(Failure(.noPhoneKey, ["folder": path.printable]))
        }
    }
}
