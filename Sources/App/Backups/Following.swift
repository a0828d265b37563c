import Access
import Accounts
import BackupPolicy
import Config
import Context
import Crypto
import Formats
import Keyring
import Names
import PhoneSync
import Platform
import Support
import Vault

/// Keeps the accounts in step with the backups that a phone's Aegis, or another machine, leaves in a folder.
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
    package func check(folder path: String) throws { _ = try newestVault(in: path) }

    private func newestVault(in path: String) throws -> SealedVault {
        if let backups = context.backupStatus.folder {
            try BackupFolder.checkApart(backups: backups, following: [path])
        }
        let sealed = try FollowedFolder(path: path).newestVault()
        try vault.prepare()
        try vault.lock.checkFitForKeys()
        try vault.lock.require(.destruction)
        return sealed
    }

    package func start(folder path: String, password: String) throws {
        let sealed = try newestVault(in: path)
        let key = try sealed.masterKey(password: password)
        try exclusively {
            // Following again keeps what is known of the phone, so that what was removed here stays removed.
            var link = try links.link(to: path) ?? PhoneLink(key: key, slots: [])
            link.key = key
            link.slots = sealed.slotIDs
            try links.store(link, for: path)
            try context.configFile.update { $0.follow(path) }
        }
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
    package func catchUp() throws -> Outcome {
        try eachFolder(catchUp)
    }

    /// Removes or keeps the accounts that were held for the user to decide. Those that are kept count as added here.
    package func answer(about accounts: [AccountInfo], removing: Bool) throws -> Outcome {
        let named = Set(accounts.map(\.fingerprint))
        return try eachFolder { _, link, outcome in
            var leaving: [Account] = []
            try vault.change { current, _ in
                leaving = link.snapshot.heldAccounts(among: current).filter {
                    removing && named.contains($0.credential.fingerprint)
                }
                return leaving.map(AccountChange.remove)
            }
            link.snapshot.release()
            outcome.news.append(PhoneNews(leaving.map(PhoneMerge.Step.remove)))
        }
    }

    private func eachFolder(_ work: (FollowedFolder, inout PhoneLink, inout Outcome) throws -> Void) throws
        -> Outcome
    {
        // A closed lock is no failure of a folder, so it is checked before anything is recorded.
        try vault.lock.requireOpen()
        return try exclusively {
            let status = context.backupStatus
            guard !status.followedFolders.isEmpty else {
                throw Failure(.notFollowing)
            }
            var outcome = Outcome()
            for folder in status.followedFolders.map(FollowedFolder.init) {
                do {
                    guard let stored = try links.link(to: folder.path) else {
                        throw Failure(.noPhoneKey, ["folder": folder.name])
                    }
                    var link = stored
                    try work(folder, &link, &outcome)
                    if link != stored { try links.store(link, for: folder.path) }
                } catch  where !(error is KeyringUnavailable) { outcome.failures.append(Failure(error)) }
            }
            try status.record(outcome.failure, of: .follow)
            return outcome
        }
    }

    private func catchUp(with folder: FollowedFolder, link: inout PhoneLink, outcome: inout Outcome) throws {
        var stored = link
        let look = try folder.look(with: &link, nowMilliseconds: context.clock.milliseconds())
        if let failure = look.failure { outcome.failures.append(failure) }
        for (phone, isNewest) in look.news {
            let elsewhere = links.keys(in: context.backupStatus.followedFolders.filter { $0 != folder.path })
            var steps: [PhoneMerge.Step] = []
            try vault.change(pictures: phone.imported.pictures, isAuthorised: true) { current, removed in
                let merge = PhoneMerge(
                    PhoneMerge.Delivery(
                        entries: phone.entries, unread: phone.unreadUUIDs, isNewest: isNewest),
                    after: link.snapshot,
                    current: current, removed: removed, onOtherPhones: elsewhere,
                    source: Paths.portable(folder.path), now: context.now)
                if case let expecting = stored.snapshot.expectingDepartures(of: merge.snapshot),
                    expecting != stored.snapshot
                {
                    stored.snapshot = expecting
                    try links.store(stored, for: folder.path)
                }
                link.snapshot = merge.snapshot
                steps = merge.steps
                return steps.map(AccountChange.init)
            }
            outcome.news.append(PhoneNews(steps))
            outcome.skipped += phone.imported.skipped.filter(\.isLoss)
        }
        if link.snapshot.holdsAny {
            outcome.held += link.snapshot.heldAccounts(among: try vault.accounts().value).map(\.info)
        }
        try context.backupStatus.record(phoneBackup: link.log.lastBackupTime, in: folder.path)
    }

    private func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
        try Files.withLock(context.locations.path(of: .follow), work)
    }
}

extension AccountChange {
    fileprivate init(_ step: PhoneMerge.Step) {
        switch step {
        case .add(let account): self = .add(account)
        case .restore(let account): self = .restore(account)
        case .setAside(let account): self = .addRemoved(account)
        case .remove(let account): self = .remove(account)
        case .edit(let old, let new):
            self = old.credential == new.credential ? .update(new) : .replaceKey(of: old, with: new)
        }
    }
}

extension Config {
    mutating func follow(_ path: String) {
        if !followedFolders.map(Paths.expanded).contains(path) {
            followedFolders.append(Paths.portable(path))
        }
    }
}
