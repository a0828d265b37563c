import Access
import Arguments
import Backups
import Context
import DaemonClient
import Glibc
import LockKeeping
import OpenVault
import Platform
import Support
import Synchronization
import Terminal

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
            dependencies.watchLock = LockKeeper.ensure
            dependencies.asksDaemon = true
            dependencies.startService = ServiceUnit.ensure
            dependencies.isSeenByOthers = {
                isatty(STDOUT_FILENO) == 1 && MainActor.assumeIsolated(ScreenSharing.lookNow)
            }
            let context = Context(dependencies, prompting: .interactive)
            try action(invocation, context)
            context.keepRecords()
            context.backUpIfDaemonCannot()
        }
    }
}

extension Context {
    /// The same context, for commands that must never raise a prompt.
    var silent: Context { prompting(.silent) }

    /// The same context, for results that another program draws on the screen, wherever our own output goes.
    var onScreen: Context {
        var other = dependencies
        other.isSeenByOthers = { MainActor.assumeIsolated(ScreenSharing.lookNow) }
        return Context(other, prompting: .interactive)
    }

    /// The vault, for commands that are of use without it.
    func vaultIfOpen() -> OpenVault? {
        guard (try? Bus.session()) != nil else { return nil }
        do { return try silent.open(quietly: true) } catch {
            if !(error is KeyringUnavailable) { warn(Failure(error)) }
            return nil
        }
    }

    /// The same context for a program that runs the main loop, and draws wherever `sharing` is looking.
    func following(_ sharing: ScreenSharing, warn: (@Sendable (Failure) -> Void)? = nil) -> Context {
        var other = dependencies
        other.isSeenByOthers = { sharing.isSeenByOthers }
        other.warn = warn ?? other.warn
        return Context(other, prompting: .interactive)
    }

    /// The end of a pause, for commands that only mention one.
    func pauseEnd() -> Int? {
        do { return try pauseFile.end(after: now) } catch {
            warn(error)
            return nil
        }
    }
}
