import Access
import Accounts
import Arguments
import Context
import DaemonClient
import Keyring
import Platform
import Support
import Synchronization
import Terminal
import Vault

extension Command {
    /// A command that works in the user's context.
    init(
        _ name: String, _ summary: String, aliases: [String] = [], details: String = "",
        operands: [Operand] = [], options: [Option] = [], examples: [String] = [],
        subcommands: [Command] = [], isHidden: Bool = false,
        action: @escaping @MainActor (Invocation, Context) throws -> Void
    ) {
        self.init(
            name, summary, aliases: aliases, details: details, operands: operands, options: options,
            examples: examples, subcommands: subcommands, isHidden: isHidden
        ) { invocation in
            let said = Mutex<[Failure]>([])
            var dependencies = Context.Dependencies { warning in
                said.withLock {
                    if !$0.contains(warning) { Console.warn(of: warning) }
                    $0.append(warning)
                }
            }
            dependencies.lockOpened = LockKeeping.ensure
            try action(invocation, Context(dependencies, prompting: .interactive).asking(in: .terminal))
        }
    }
}

extension Context {
    /// The vault, for commands that must never raise a prompt.
    var silentVault: Vault { prompting(.silent).vault }

    /// The accounts, for commands that are of use without them.
    func accountsIfOpen() -> [Account]? {
        guard (try? Bus.session()) != nil else { return nil }
        do { return try silentVault.accounts().value } catch {
            if !(error is KeyringUnavailable) { warn(Failure(error)) }
            return nil
        }
    }

    /// The end of a pause, for commands that only mention one.
    func pauseEnd() -> Int? {
        do { return try pauseFile.end(after: now) } catch {
            warn(error)
            return nil
        }
    }
}
