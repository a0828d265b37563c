import Access
import Accounts
import BackupPolicy
import Config
import Context
import Crypto
import Folders
import Formats
import Keyring
import Merging
import Names
import OpenVault
import PhoneSync
import Platform
import Support
import Vault

/// Keeps the accounts in step with the backups that a phone's app, or another machine, leaves in a folder.
package struct Following {
    package struct Outcome: Sendable {
        package internal(set) var news: PhoneNews = PhoneNews()
        /// Accounts that the phone deleted in bulk. They stay until the user confirms.
        package internal(set) var held: [AccountInfo] = []
        /// Entries that could not be read.
        package internal(set) var skipped: [ImportedAccounts.Skipped] = []
        package internal(set) var failures: [Failure] = []

        /// What needs the user's attention.
        package var failure: Failure? {
            held.isEmpty ? failures.first : Failure(.removalsHeld, ["count": held.count])
        }
    }

    private let context: Context
    private var vault: Vault { context.vault }
    private var links: PhoneLinks { PhoneLinks(vault: vault) }

    package init(_ context: Context) { self.context = context }

    /// Refuses a folder that will not do. Call it before asking for a password.
    package func check(folder path: String) throws { _ = try newestBackup(in: path) }

    /// Opens the newest backup, and says what following would bring. It stores nothing.
    package func preview(folder path: String, password: String) throws -> FollowPreview {
        let (folder, file, backup) = try newestBackup(in: path)
        let (key, contents) = try backup.open(password: password)
        // Following again keeps what is known of the phone, so that what was removed here stays removed.
        var link = try links.link(to: folder.path) ?? PhoneLink()
        link.phoneKey = key
        link.slots = backup.slotIDs
        link.profile = file.profile
        let stored = Merge(
            current: try vault.accounts().value, removed: try vault.accounts(.removed).value, now: context.now
        )
        let arrival = FollowedFolder.Arrival(
            file: file, nonce: backup.nonce, slotIDs: backup.slotIDs, contents: contents)
        return FollowPreview(
            folder: folder.path, app: backup.app, link: link, arrival: arrival, stored: stored)
    }

    /// Follows the folder from now on, without what the user has left out, and catches up with it.
    package func start(_ preview: FollowPreview, progress: (Double) -> Void = { _ in }) throws -> Outcome {
        try checkLock()
        var outcome = Outcome()
        try exclusively {
            var link = preview.link
            link.snapshot = try links.link(to: preview.folder)?.snapshot ?? link.snapshot
            link.snapshot.exclusions = preview.exclusions
            try links.store(link, for: preview.folder)
            try context.configFile.update { $0.follow(preview.folder) }
            // A backup that was applied before is applied again, for the accounts that are no longer left out.
            link.log.forget(nonce: preview.arrival.nonce)
            try apply(
                [preview.arrival], from: preview.folder, to: &link, outcome: &outcome, progress: progress)
            try links.store(link, for: preview.folder)
        }
        context.dependencies.ensureService()
        var rest = try catchUp()
        outcome.news.append(rest.news)
        rest.news = outcome.news
        rest.skipped += outcome.skipped
        return rest
    }

    private func newestBackup(in path: String) throws -> (
        folder: FollowedFolder, file: PhoneFile, backup: PhoneBackup
    ) {
        let newest = try FollowedFolder(path, context.folders).newestBackup()
        if let backups = context.backupStatus.folder {
            try BackupFolder.checkApart(
                backups: context.folders.spellings(of: backups),
                following: [newest.folder.path, newest.folder.listing.resolvedPath])
        }
        try checkLock()
        return newest
    }

    private func checkLock() throws {
        try vault.prepare()
        try vault.lock.checkFitForKeys()
        try vault.lock.require(.destruction)
    }

    /// Follows a folder again, with the link from a backup. A link that is stored already is newer, and is kept.
    func resume(folder path: String, link: String) throws {
        try exclusively {
            if (try? links.link(to: path)) == nil {
                try links.store(JSON.decode(PhoneLink.self, from: link), for: path)
            }
            try context.configFile.update { $0.follow(path) }
        }
    }

    /// Follows each folder again that was taken out of gets.toml, and not stopped with the password.
    func resumeIfStopped() throws {
        let status = context.backupStatus
        for path in status.foldersFollowedHere where !status.followedFolders.contains(path) {
            guard try links.link(to: path) != nil else { continue }
            try context.configFile.update { $0.follow(path) }
            context.warn(Failure(.followingResumed, ["folder": Paths.abbreviated(path)]))
        }
    }

    /// Stops following one folder, or all if nil, and returns those stopped. The accounts stay.
    package func stop(folder path: String?) throws -> [String] {
        try vault.lock.require(.destruction)
        return try exclusively {
            let folders = context.config().followedFolders.filter {
                path == nil || path == Paths.expanded($0)
            }
            try context.configFile.update { $0.followedFolders.removeAll(where: folders.contains) }
            try context.backupStatus.record(nil, of: .follow)
            for folder in folders { try links.delete(for: Paths.expanded(folder)) }
            return folders
        }
    }

    /// Applies the new backups in every followed folder. One folder's failure does not hold up another.
    package func catchUp(progress: (Double) -> Void = { _ in }) throws -> Outcome {
        try catchUp(through: context.folders, skippingSlow: false, progress: progress)
    }

    /// Catches up as far as that keeps nobody waiting for a code. The daemon does the rest.
    func catchUpQuickly() throws -> Outcome {
        var folders = context.folders
        folders.timeout = 2
        return try catchUp(through: folders, skippingSlow: true) { _ in }
    }

    /// Removes or keeps the accounts that were held for the user to decide. Those that are kept count as added here.
    package func answer(about accounts: [AccountInfo], removing: Bool) throws -> Outcome {
        let leaving = Set(removing ? accounts.map(\.fingerprint) : [])
        return try eachFolder { path, outcome in
            try withLink(to: path) { link in
                let merge = try vault.merge(now: context.now) { $0.removeHeld(leaving, of: link.snapshot) }
                    .whole()
                link.snapshot.release()
                outcome.news.append(PhoneNews(merge))
            }
        }
    }

    private func catchUp(through folders: UserFolders, skippingSlow: Bool, progress: (Double) -> Void) throws
        -> Outcome
    {
        try eachFolder(recording: !skippingSlow) { path, outcome in
            let known = try link(to: path)
            guard !(skippingSlow && known.isSlow) else { return }
            let look = try FollowedFolder(path, folders).look(
                with: known, nowMilliseconds: context.clock.milliseconds())
            if let failure = look.failure { outcome.failures.append(failure) }
            try withLink(to: path) { link in
                try apply(look.arrivals, from: path, to: &link, outcome: &outcome, progress: progress)
                guard link.snapshot.holdsAny else { return }
                outcome.held += link.snapshot.heldAccounts(among: try vault.accounts().value).map(\.info)
            }
        }
    }

    /// Runs `work` for each followed folder, and with `recording` makes the outcome the status of following.
    private func eachFolder(recording: Bool = true, _ work: (_ path: String, inout Outcome) throws -> Void)
        throws -> Outcome
    {
        // A closed lock is no failure of a folder, so it is checked before anything is recorded.
        try vault.lock.requireOpen()
        let status = context.backupStatus
        guard !status.followedFolders.isEmpty else { throw Failure(.notFollowing) }
        var outcome = Outcome()
        for path in status.followedFolders {
            do { try work(path, &outcome) } catch  where !(error is KeyringUnavailable) {
                outcome.failures.append(Failure(error))
            }
        }
        guard recording || outcome.failure?.remedy != nil else { return outcome }
        // What was applied must be told, even if the disk is too full for this.
        do { try status.record(outcome.failure, of: .follow) } catch { context.warn(error) }
        return outcome
    }

    private func link(to path: String) throws -> PhoneLink {
        guard let link = try links.link(to: path) else {
            throw Failure(.noPhoneKey, ["folder": Paths.abbreviated(path)])
        }
        return link
    }

    /// Changes a folder's link under the file lock. `work` must not touch the folder, or others would wait for it too.
    private func withLink(to path: String, _ work: (inout PhoneLink) throws -> Void) throws {
        try exclusively {
            let stored = try link(to: path)
            var link = stored
            try work(&link)
            if link != stored { try links.store(link, for: path) }
        }
    }

    /// Merges the newest backup, and then those whose age is in doubt.
    private func apply(
        _ arrivals: [FollowedFolder.Arrival], from path: String, to link: inout PhoneLink,
        outcome: inout Outcome,
        progress: (Double) -> Void
    ) throws {
        var stored = link
        var news: [PhoneBackup.Contents] = []
        arrivals.first.map { link.log.notice(highest: $0.file) }
        for arrival in arrivals {
            // Another process may have applied it while this one was reading.
            let age = link.log.admit(
                arrival.file, nonce: arrival.nonce, nowMilliseconds: context.clock.milliseconds())
            guard age != .older, var contents = arrival.contents, !contents.delivery.entries.isEmpty else {
                continue
            }
            if age == .newer { link.slots = arrival.slotIDs }
            contents.delivery.isNewest = age == .newer
            news.insert(contents, at: age == .newer ? 0 : news.count)
        }
        for phone in news {
            // Two machines that follow a phone and each other would each keep what it has deleted, for the other's sake.
            let elsewhere = links.keys(
                in: context.backupStatus.followedFolders.filter { $0 != path }, withMachines: false)
            let merge = try vault.merge(
                pictures: phone.imported.pictures, isAuthorised: true, now: context.now, progress: progress
            ) {
                link.snapshot = $0.follow(
                    phone.delivery, from: Paths.portable(path), after: link.snapshot, onOtherPhones: elsewhere
                )
                let expecting = stored.snapshot.expectingDepartures(of: link.snapshot)
                guard expecting != stored.snapshot else { return }
                stored.snapshot = expecting
                try links.store(stored, for: path)
            }.whole()
            outcome.news.append(PhoneNews(merge))
            outcome.skipped += phone.imported.skipped.filter(\.isLoss)
        }
        do { try context.backupStatus.record(phoneBackup: link.log.lastBackupTime, in: path) } catch {
            context.warn(error)
        }
    }

    private func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
        try Files.withLock(context.locations.path(of: .follow), work)
    }
}

extension Config {
    mutating func follow(_ path: String) {
        if !followedFolders.map(Paths.expanded).contains(path) {
            followedFolders.append(Paths.portable(path))
        }
    }
}
