import Accounts
import Gets

/// The merged contents of a folder's backups. Give it the backups one by one, the newest first.
package struct RecoveryPlan: Sendable {
    /// The latest of each account, in the state that it is to have, with the settings and phones of the newest backup.
    package private(set) var contents: BackupContents = BackupContents()

    private var lost: Set<UInt64>
    private var known: Set<Credential> = []
    private var counters: [Credential: UInt64] = [:]
    private var collection = CatchCollection()
    private var isFirst = true

    /// `lost` has the fingerprints of the accounts that are missing from the keyring now.
    package init(lost: Set<UInt64>) { self.lost = lost }

    package mutating func take(_ backup: BackupContents) {
        // A backup that shares no account with the newer ones predates a fresh start, so its accounts were not removed.
        let isLatest = backup.accounts.allSatisfy { !known.contains($0.credential) }
        if isFirst {
            contents.isPartial = backup.isPartial
            contents.recoveryRecipients = backup.recoveryRecipients
        }
        isFirst = false
        if isLatest {
            contents.config = contents.config ?? backup.config
            contents.phones.merge(backup.phones) { newer, _ in newer }
            contents.hasLock = contents.hasLock || backup.hasLock
            contents.unreadItems += backup.unreadItems
            lost.formUnion(backup.lost)
        }
        for account in backup.accounts where known.insert(account.credential).inserted {
            if isLatest || lost.contains(account.credential.fingerprint) {
                contents.accounts.append(account)
            } else {
                contents.removed.append(account)
            }
        }
        for account in backup.removed where known.insert(account.credential).inserted {
            contents.removed.append(account)
        }
        for account in backup.accounts + backup.removed {
            counters[account.credential] = max(account.counter, counters[account.credential] ?? 0)
        }
        let icons = Set((contents.accounts + contents.removed).compactMap(\.details.icon))
        contents.pictures.merge(backup.pictures.filter { icons.contains($0.key) }) { newer, _ in newer }
        contents.catches += backup.catches.filter { collection.insert($0) }
    }

    /// Returns the account with its counter raised to the highest in any backup.
    package func caughtUp(_ account: Account) -> Account {
        var account = account
        account.counter = max(account.counter, counters[account.credential] ?? 0)
        return account
    }
}
