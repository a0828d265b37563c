import Keyring
import Platform
import Support

/// The vault on a thread of its own, so that a slow or prompting keyring never stalls the main loop.
package final class BackgroundVault: Sendable {
    private let thread: Threads
    /// Touched by `thread` alone.
    private nonisolated(unsafe) let vault: Vault

    package init(_ policy: Keyring.PromptPolicy) throws(Failure) {
        thread = try Threads(name: "keyring")
        vault = Vault(policy)
    }

    /// Jobs run in order, and each result arrives on the main loop.
    package func run<Value: Sendable>(
        _ job: @escaping @Sendable (Vault) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        thread.run({ [self] in try job(vault) }, then: finish)
    }
}
