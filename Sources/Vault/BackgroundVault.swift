import Basics
import Keyring
import Platform

/// The vault on a thread of its own, so that a slow or prompting keyring never stalls the main loop.
package final class BackgroundVault: Sendable {
    private let thread: Threads
    /// Touched by `thread` alone.
    private nonisolated(unsafe) let vault: Vault

    package init(_ manner: Keyring.Manner) throws(Failure) {
        thread = try Threads(name: "keyring")
        vault = Vault(manner)
    }

    /// Jobs run in order, and each result arrives on the main loop.
    package func run<Value: Sendable>(
        _ job: @escaping @Sendable (Vault) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        thread.run({ [self] in try job(vault) }, then: finish)
    }
}
