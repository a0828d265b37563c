import Accounts
import Gets
import Sealing

/// Everything that a backup holds, which is enough to restore an installation.
package struct BackupContents: Sendable {
    /// The accounts in list order, with their ids.
    package var accounts: [Account] = []
    package var removed: [Account] = []
    package var pictures: IconPictures = [:]
    package var catches: [Catch] = []
    /// The text of gets.toml.
    package var config: String?
    /// Each followed folder's link, as the keyring holds it.
    package var phones: [String: String] = [:]
    /// The fingerprints of the accounts that had gone from the keyring without being removed.
    package var lost: Set<UInt64> = []
    /// Whether the lock was on.
    package var hasLock: Bool = false
    /// The public halves of the recovery keys that open it.
    package var recoveryRecipients: [RecoveryRecipient] = []
    /// How many of its items could not be read.
    package var unreadItems: Int = 0
    /// Whether it is from a release that kept no removed accounts, ids, settings or phones.
    package var isPartial: Bool = false

    package init() {}

    package func holds(_ account: Account) -> Bool {
        accounts.contains { $0.credential == account.credential && $0.holdsAll(of: account) }
    }

    /// Whether `other` could be deleted without losing a key, a note, a picture, a catch or a counter.
    package func holdsAll(of other: BackupContents) -> Bool {
        let own = Dictionary(grouping: accounts + removed, by: \.credential)
        var collection = CatchCollection(catches)
        return other.unreadItems == 0
            && (other.accounts + other.removed).allSatisfy { old in
                own[old.credential, default: []].contains { $0.holdsAll(of: old) }
            }
            && other.pictures.keys.allSatisfy { pictures[$0] != nil }
            && !other.catches.contains { collection.insert($0) }
    }
}

extension Account {
    /// Whether this has `other`'s counter, notes and foreign parameters, where some apps keep recovery codes.
    fileprivate func holdsAll(of other: Account) -> Bool {
        let notes = [other.details.note] + other.details.history.earlierNotes
        return counter >= other.counter && notes.allSatisfy(details.hasHad)
            && other.otherParameters.allSatisfy(otherParameters.contains)
    }
}
