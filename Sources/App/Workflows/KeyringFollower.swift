import Keyring
import OTP
import Platform
import Support
import Vault

/// Reads the accounts whenever the keyring may have changed, one read at a time.
@MainActor
package final class KeyringFollower {
    package typealias Outcome = Result<Loaded<[Account]>, any Error>

    /// A provider that is starting, or is being written to, can fail a read and send no signal afterwards.
    private static let retryMilliseconds = [250, 1000, 5000, 30_000]

    package let vault: BackgroundVault
    private let read: @MainActor (Outcome) -> Void
    private var watch: KeyringWatch?
    private var retry: Subscription?
    private var failures = 0
    private var isReading = false
    private var isStale = false

    package init(bus: Bus, read: @escaping @MainActor (Outcome) -> Void) throws(Failure) {
        vault = try BackgroundVault(.unattended)
        self.read = read
        watch = KeyringWatch(bus: bus) { [unowned self] in
            failures = 0
            refresh()
        }
    }

    package func refresh() {
        isStale = isReading
        guard !isReading else { return }
        isReading = true
        retry = nil
        vault.run {
            try $0.accounts()
        } then: { [self] outcome in
            isReading = false
            if case .failure(let error) = outcome, !(error is KeyringUnavailable),
                failures < Self.retryMilliseconds.count
            {
                retry = MainLoop.after(milliseconds: Self.retryMilliseconds[failures]) { [unowned self] in
                    refresh()
                }
                failures += 1
            }
            read(outcome)
            if isStale { refresh() }
        }
    }
}
