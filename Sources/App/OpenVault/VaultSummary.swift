import Access
import BackupPolicy
import Context
import Gets
import Support
import Vault

/// What the daemon and the window know of the keyring, besides its accounts.
package struct VaultSummary: Sendable {
    package let catches: [Catch]
    /// A collection that cannot be read never stands between the user and a code.
    package let catchFaults: [Failure]
    package let hasBackupKey: Bool
    /// Whether the accounts lie on disk as plain text.
    package let isInClear: Bool
    /// It changes with anything that a backup holds, notes included.
    package let digest: ContentDigest

    package init(of open: OpenVault, in context: Context) throws {
        let vault = context.vault
        hasBackupKey = try vault.hasKey(.backupKey)
        isInClear = try !open.accounts.isEmpty && vault.lock.leavesKeysInClear()
        do {
            let collection = try vault.collection()
            catches = collection.value.catches
            catchFaults = collection.faults
        } catch {
            catches = []
            catchFaults = [Failure(error).at(.cannotReadCollection)]
        }
        digest = ContentDigest(
            accounts: try open.contents(for: .searchedNames).accounts,
            removed: try vault.accounts(.removed).value, catches: catches, hasLock: open.isLockOn)
    }
}
