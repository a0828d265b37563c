import Keyring
import Synchronization

/// An open vault, with the means to tell whether the keyring still holds what it does.
package struct VaultRead: Sendable {
    /// Counts the keyring's signals as they come, before any debouncing.
    final class SignalCount: Sendable {
        private let count = Atomic(0)

        var value: Int { count.load(ordering: .sequentiallyConsistent) }

        func increase() { count.add(1, ordering: .sequentiallyConsistent) }
    }

    let vault: OpenVault
    /// This and `signalsBefore` are from just before the read began.
    let revision: KeyringRevision
    let signalsBefore: Int
    let signals: SignalCount

    /// Blocks for one short call to the keyring. `stale` is called for a change of which no signal has told.
    func vaultIfCurrent(stale: () -> Void) -> OpenVault? {
        guard signals.value == signalsBefore, revision.isUnlocked else { return nil }
        guard revision.hasSameFiles else {
            stale()
            return nil
        }
        return signals.value == signalsBefore ? vault : nil
    }
}
