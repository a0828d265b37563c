import Access
import Keyring
import Platform
import Support

/// Says when the vault may read differently: after a change in the keyring, and when the lock opens or closes.
@MainActor
package final class VaultWatch {
    private let keyring: KeyringWatch
    private var lock: LockWatch?

    /// The lock's closing is told at once, without waiting for the keyring, which may be slow or frozen. So is each
    /// of the keyring's signals, to `heard`.
    package init(
        _ context: Context, bus: Bus, heard: @escaping MainLoop.Handler = {},
        changed: @escaping @MainActor (_ hasLockClosed: Bool) -> Void
    )
        throws(Failure)
    {
        keyring = KeyringWatch(bus: bus, heard: heard) { changed(false) }
        lock = try LockWatch(context.locations) { [unowned self] in changed(lock?.isOpen == false) }
    }

    /// To be told after every read, since some faults end without a signal from the keyring.
    package func readEnded(at fault: KeyringUnavailable?) { keyring.readEnded(at: fault) }
}
