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
        let theirs = Merge(current: backup.accounts, removed: backup.removed, now: now)
        // The accounts in use here under a key that the backup does not use, by how each might be known there.
        var byUUID: [String: Int] = [:]
        var byLaterKey: [Credential: Int] = [:]
        for (index, record) in records.enumerated()
        where record.state == .current && !theirKeys.contains(record.account.credential) {
            if !record.account.details.uuid.isEmpty { byUUID[record.account.details.uuid] = index }
            if let owner = theirs.owner(ofKey: record.account.credential.fingerprint) {
                byLaterKey[theirs.records[owner].account.credential] = index
            }
        }
        var taken: Set<Int> = []
        for account in backup.accounts {
            let key = account.credential.fingerprint
            let isInUse = index(ofKey: key, in: .current) != nil
            let successor = owner(ofKey: key).flatMap { records[$0].state == .current ? $0 : nil }
            let same = byLaterKey[account.credential] ?? byUUID[account.details.uuid] ?? successor
            if !isInUse, let same, !theirKeys.contains(records[same].account.credential),
                taken.insert(same).inserted
            {
                let isOursEarlier =
                    theirs.index(ofKey: records[same].account.credential.fingerprint, in: .removed) != nil
                recover(account, as: same, whoseKeyIsEarlier: isOursEarlier)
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
            // Nobody has given it up, so it keeps its uuid, and a phone that has it is asked about.
            var spare = account.retired(for: own, at: now)
            spare.details.uuid = account.details.uuid
            take(spare, as: .removed, by: .superseded)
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
