import Accounts
import BackupPolicy
import Gets
import Support
import Vault

/// The accounts and the collection, read in one go.
package struct KeyringContents: Sendable {
    package private(set) var accounts: Loaded<[Account]>
    package let catches: [Catch]
    /// A collection that cannot be read never stands between the user and a code.
    package let catchFaults: [Failure]

    package let hasBackupKey: Bool
    package let isLockOn: Bool
    /// Whether the accounts lie on disk as plain text.
    package let isInClear: Bool

    package let digest: ContentDigest

    /// For the daemon, which keeps no note, but must know when one has changed.
    package var withoutNotes: KeyringContents {
        var contents = self
        contents.accounts.value = accounts.value.map(\.withoutNote)
        return contents
    }

    package init(of vault: Vault) throws {
        accounts = try vault.accounts()
        hasBackupKey = try vault.hasKey(.backupKey)
        isLockOn = try vault.lock.state() != .off
        isInClear = try !accounts.value.isEmpty && vault.lock.leavesKeysInClear()
        do {
            let collection = try vault.collection()
            catches = collection.value.catches
            catchFaults = collection.faults
        } catch {
            catches = []
            catchFaults = [Failure(error).at("cannot read the collection")]
        }
        digest = ContentDigest(
            accounts: accounts.value, removed: try vault.accounts(.removed).value, catches: catches,
            hasLock: isLockOn)
    }
}
