import BackupPolicy
import Context
import Platform
import Support

extension BackupContents {
    var digest: ContentDigest {
        ContentDigest(accounts: accounts, removed: removed, catches: catches, hasLock: hasLock)
    }

    /// Returns what a backup would hold now, and a failure for each item that cannot be read.
    static func present(in context: Context) throws -> (contents: BackupContents, faults: [Failure]) {
        let stored = try context.vault.settledContents()
        var contents = BackupContents()
        contents.accounts = stored.accounts.value
        contents.removed = stored.removed.value
        contents.lost = stored.lost
        contents.hasLock = try context.vault.lock.state() != .off
        contents.recoveryRecipients = try context.vault.recoveryRecipients()
        contents.catches = stored.collection.value.catches
        contents.pictures = context.pictures.pictures(of: contents.accounts + contents.removed)
        contents.config = context.configFile.read().text
        for folder in context.backupStatus.followedFolders {
            // A link that is missing or damaged has a failure of its own, when its folder is followed.
            guard let link = try? PhoneLinks(vault: context.vault).link(to: folder) else { continue }
            contents.phones[Paths.portable(folder)] = try JSON.encode(link, style: .ascii)
        }
        return (contents, stored.accounts.faults + stored.removed.faults + stored.collection.faults)
    }
}
