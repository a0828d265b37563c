import Names
import Support

/// What has happened to an account, as far as merging and undoing need to know. Backups hold it, and exports do not.
package struct History: Hashable, Sendable {
    package static let mostEarlierNotes: Int = 10

    /// The notes before the present one, the newest first.
    package var earlierNotes: [String] = []
    package var removalReason: RemovalReason?
    /// The fingerprint of the phone's key, which waits among the removed until the user chooses.
    package var disputedKey: UInt64?
    /// For a spare key, the fingerprint of the key that its account went on with.
    package var successorKey: UInt64?
    /// Whether the user chose the key here, so that no phone's key is taken for newer.
    package var hasOwnKey: Bool = false
    /// The edit times by each field's name. Those of a later version's fields are kept too.
    var editTimes: [String: Int] = [:]

    package init() {}

    /// When a field was last edited, in Unix seconds. It is 0 for one that is as it came.
    package subscript(field: Field) -> Int {
        get { editTimes[field.rawValue] ?? 0 }
        set { editTimes[field.rawValue] = newValue == 0 ? nil : min(newValue, Limits.times.upperBound) }
    }

    /// Records an edit. It counts as later than the last one, even if the clock has gone back.
    package mutating func record(_ field: Field, at now: Int) { self[field] = max(now, self[field] + 1) }
}

extension Account {
    /// This account as the user's edit of `old`: each changed field has its time, and the old note is kept.
    package func edited(from old: Account, at now: Int) -> Account {
        var account = self
        account.details.note = old.details.note
        account.details.replaceNote(with: details.note)
        for field in Field.descriptive where field.value(in: self) != field.value(in: old) {
            account.details.history.record(field, at: now)
        }
        guard credential != old.credential else { return account }
        account.details.history.record(.key, at: now)
        account.details.history.hasOwnKey = true
        account.details.history.disputedKey = nil
        return account
    }

    package func removed(because reason: RemovalReason, at now: Int) -> Account {
        var account = self
        account.details.history.removalReason = reason
        account.details.history.record(.state, at: now)
        return account
    }

    /// The account as a key that is no longer in use. Its alias, sites, history and links to a phone stay with the new key.
    package func retired(for successor: Account, at now: Int) -> Account {
        var account = self
        account.id = ""
        account.details.alias = ""
        account.details.sites = []
        account.details.uuid = ""
        account.details.followedFrom = ""
        account.details.others = []
        account.details.history = History()
        account.details.history.successorKey = successor.credential.fingerprint
        return account.removed(because: .replaced, at: now)
    }
}
