import Accounts
import BackupPolicy
import Config
import Context
import Crypto
import Formats
import Keyring
import PhoneSync
import Platform
import Support
import Vault

/// Keeps the accounts in step with the backups that a phone's Aegis leaves in a folder.
package struct Following {
    package struct Outcome: Sendable {
        package internal(set) var news: PhoneNews = PhoneNews()
        /// Gone from the phone in a crowd, and still here until the user has answered.
        package internal(set) var held: [Account] = []
        /// Entries that could not be read.
        package internal(set) var skipped: [ImportedAccounts.Skipped] = []
        package internal(set) var failures: [JobFailure] = []

        /// What needs the user's attention.
        package var failure: JobFailure? { held.isEmpty ? failures.first : .removalsHeld(count: held.count) }
    }

    private let context: Context
    private var vault: Vault { context.vault }

    package init(_ context: Context) { self.context = context }

    /// `password` is asked for only once there is a vault to open with it.
    package func start(folder path: String, password: () throws -> String) throws {
        if let backups = context.backupStatus.folder {
            try JobFailure.checkApart(backups: backups, following: [path])
        }
        let sealed = try FollowedFolder(path: path).newestVault()
        let key = try sealed.masterKey(password: password())
        try exclusively {
            // Following again keeps what is known of the phone, so that what was removed here stays removed.
            var link = try link(to: path) ?? PhoneLink(key: key, slots: [])
            link.key = key
            link.slots = sealed.slotIDs
            try vault.setKey(link, .followKey, id: Self.id(of: path))
            try context.configFile.update {
                if !$0.followedFolders.map(Paths.expanded).contains(path) {
                    $0.followedFolders.append(Paths.portable(path))
                }
            }
        }
    }

    /// Nil stops them all. The accounts stay. Returns the folders.
    package func stop(folder path: String?) throws -> [String] {
        try exclusively {
            let folders = context.config().followedFolders.filter {
                path == nil || path == Paths.expanded($0)
            }
            try context.configFile.update { $0.followedFolders.removeAll(where: folders.contains) }
            try context.backupStatus.record(nil, of: .follow)
            for folder in folders { try vault.deleteKey(.followKey, id: Self.id(of: Paths.expanded(folder))) }
            return folders
        }
    }

    /// One folder's failure does not hold up another.
    package func catchUp() throws -> Outcome {
        try eachFolder(catchUp)
    }

    /// The user's answer about `accounts`, which were held. Those that are kept count as added here.
    package func answer(about accounts: [Account], removing: Bool) throws -> Outcome {
        let named = Set(accounts.map(\.credential))
        return try eachFolder { _, link, outcome in
            var leaving: [Account] = []
            try vault.change { current, _ in
                leaving = link.snapshot.heldAccounts(among: current).filter {
                    removing && named.contains($0.credential)
                }
                return leaving.map(AccountChange.remove)
            }
            link.snapshot.release(removed: leaving)
            outcome.news.append(PhoneNews(leaving.map(PhoneMerge.Step.remove)))
        }
    }

    private func eachFolder(_ work: (FollowedFolder, inout PhoneLink, inout Outcome) throws -> Void) throws
        -> Outcome
    {
        try exclusively {
            let status = context.backupStatus
            guard !status.followedFolders.isEmpty else {
                throw Failure("no folder is being followed", remedy: .followAgain)
            }
            var outcome = Outcome()
            for folder in status.followedFolders.map(FollowedFolder.init) {
                do {
                    guard let stored = try link(to: folder.path) else {
                        throw JobFailure.noPhoneKey(folder: folder.name)
                    }
                    var link = stored
                    try work(folder, &link, &outcome)
                    if link != stored { try vault.setKey(link, .followKey, id: Self.id(of: folder.path)) }
                } catch  where !(error is KeyringUnavailable) { outcome.failures.append(JobFailure(error)) }
            }
            try status.record(outcome.failure, of: .follow)
            return outcome
        }
    }

    private func catchUp(with folder: FollowedFolder, link: inout PhoneLink, outcome: inout Outcome) throws {
        let look = try folder.look(with: &link, nowMilliseconds: context.clock.milliseconds())
        if let failure = look.failure { outcome.failures.append(failure) }
        if let phone = look.news {
            try context.pictures.store(phone.imported.pictures.values)
            var steps: [PhoneMerge.Step] = []
            try vault.change { current, removed in
                let merge = PhoneMerge(
                    phone: phone.entries, unread: phone.unreadUUIDs, after: link.snapshot, current: current,
                    removed: removed, source: Paths.portable(folder.path), now: context.now)
                link.snapshot = merge.snapshot
                steps = merge.steps
                return steps.map(AccountChange.init)
            }
            outcome.news.append(PhoneNews(steps))
            outcome.skipped += phone.imported.skipped
        }
        if link.snapshot.holdsAny {
            outcome.held += link.snapshot.heldAccounts(among: try vault.accounts().value)
        }
    }

    private func link(to path: String) throws -> PhoneLink? {
        try vault.key(.followKey, id: Self.id(of: path))
    }

    /// A hash of the path, since an item's attributes can be read while the keyring is locked.
    private static func id(of path: String) -> String {
        Array(Paths.portable(path).utf8).withUnsafeBytes(Algorithm.sha256.digest).leadingWord.padded(
            to: 16, radix: 16)
    }

    private func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
        try Files.withLock(context.locations.lock("follow"), work)
    }
}

extension AccountChange {
    fileprivate init(_ step: PhoneMerge.Step) {
        switch step {
        case .add(let account): self = .add(account)
        case .remove(let account): self = .remove(account)
        case .edit(let old, let new):
            self = old.credential == new.credential ? .update(new) : .replaceKey(of: old, with: new)
        }
    }
}
