import Accounts
import BackupPolicy
import Gets
import Names

/// The union of a folder's backups. Give it the backups one by one, the newest first.
///
/// A series is the backups that one installation wrote with one key. Only within a series does a later backup replace
/// an earlier one. Another machine's, or one made after a fresh start, says nothing of what it lacks.
package struct RecoveryPlan: Sendable {
    /// The settings of each series' last backup, the newest first.
    package private(set) var configs: [String] = []

    private var others = BackupContents()
    private var merge: Merge
    private var lost: Set<UInt64>
    /// The keys that each series' backups have had so far.
    private var keysBySeries: [[String]: Set<Credential>] = [:]
    private var collection = CatchCollection()

    /// `lost` has the fingerprints of the accounts that are missing from the keyring now.
    package init(lost: Set<UInt64>, now: Int) {
        self.lost = lost
        merge = Merge(now: now)
    }

    /// Everything but the settings, with each account in the state that it is to have.
    package var contents: BackupContents {
        var contents = others
        contents.accounts = merge.accounts(.current)
        contents.removed = merge.accounts(.removed)
        return contents
    }

    /// `series` is the same for all backups of one series.
    package mutating func take(_ backup: BackupContents, of series: [String]) {
        if keysBySeries.isEmpty { others.isPartial = backup.isPartial }
        let newerKeys = keysBySeries[series] ?? []
        // A backup that shares no account with the newer ones predates a fresh start too.
        let isLast =
            keysBySeries[series] == nil
            || !backup.accounts.isEmpty && backup.accounts.allSatisfy { !newerKeys.contains($0.credential) }
        keysBySeries[series, default: []].formUnion((backup.accounts + backup.removed).map(\.credential))
        if isLast {
            if let config = backup.config { configs.append(config) }
            if others.recoveryRecipients.isEmpty { others.recoveryRecipients = backup.recoveryRecipients }
            others.phones.merge(backup.phones) { newer, _ in newer }
            others.hasLock = others.hasLock || backup.hasLock
            others.unreadItems += backup.unreadItems
            lost.formUnion(backup.lost)
            merge.recover(backup)
        } else {
            merge.recover(superseded: backup, lost: lost)
        }
        let icons = Set(merge.records.compactMap(\.account.details.icon))
        others.pictures.merge(backup.pictures.filter { icons.contains($0.key) }) { newer, _ in newer }
        others.catches += backup.catches.filter { collection.insert($0) }
    }
}

extension Merge {
    /// Takes in a backup. An account that is here stays in use or removed as it is, and takes the later edits.
    package mutating func recover(_ backup: BackupContents) {
        let theirKeys = Set(backup.accounts.map(\.credential))
        let theirRemoved = Set(backup.removed.map(\.credential))
        let others = records.indices.filter {
            records[$0].state == .current && !theirKeys.contains(records[$0].account.credential)
        }
        var byUUID = Dictionary(others.map { (records[$0].account.details.uuid, $0) }) { first, _ in first }
        byUUID[""] = nil
        for account in backup.accounts {
            let isInUse = index(ofKey: account.credential.fingerprint, in: .current) != nil
            if !isInUse, let same = byUUID.removeValue(forKey: account.details.uuid) {
                recover(
                    account, as: same,
                    whoseKeyIsEarlier: theirRemoved.contains(records[same].account.credential))
            } else {
                take(account, as: .current, by: .latest)
            }
        }
        for account in backup.removed {
            let isSpareKey = account.details.history.removalReason?.isSpareKey == true
            take(account, as: .removed, by: isSpareKey ? .superseded : .latest)
        }
    }

    /// Takes in a backup that a later one has replaced. An account that only it has was purged, unless it is lost.
    fileprivate mutating func recover(superseded backup: BackupContents, lost: Set<UInt64>) {
        for account in backup.accounts {
            if lost.contains(account.credential.fingerprint) {
                take(account, as: .current, by: .superseded)
            } else {
                take(account.removed(because: .backup, at: now), as: .removed, by: .superseded)
            }
        }
        for account in backup.removed { take(account, as: .removed, by: .superseded) }
    }

    /// Takes in an account that is here under another key. Both stay in use unless one is known to be the earlier.
    private mutating func recover(_ account: Account, as index: Int, whoseKeyIsEarlier isOursEarlier: Bool) {
        let own = records[index].account
        let isTheirsRemoved = self.index(ofKey: account.credential.fingerprint, in: .removed) != nil
        let isOursFromPhone = !own.details.followedFrom.isEmpty && !account.details.history.hasOwnKey
        let isTheirsLater = account.details.history[.key] > own.details.history[.key]
        if isOursEarlier && (isTheirsLater || !isTheirsRemoved) {
            replaceKey(at: index, with: account)
        } else if isTheirsRemoved || isOursFromPhone {
            take(account.retired(at: now), as: .removed, by: .superseded)
        } else {
            return take(account, as: .current, by: .latest)
        }
        absorb(account, into: index, by: .latest)
    }

    private mutating func take(_ account: Account, as state: AccountState, by rule: MergeRule) {
        if let index = index(ofKey: account.credential.fingerprint) {
            absorb(account, into: index, by: rule)
        } else {
            add(account, as: state)
        }
    }
}
