import Access
import Arguments
import Backups
import Config
import Context
import Picking
import Platform
import Support
import Terminal
import Wording

enum LockCommand {
    private static let on = Option("on", "seal your accounts under a password")
    private static let off = Option("off", "store them unsealed again")
    private static let changePassword = Option("change-password", "set a new password")
    private static let startOver = Option(
        "start-over", "give up a lock whose password is forgotten; \"unlock\" undoes it")
    private static let merge = Option("merge", "take in what another password has sealed")
    private static let accept = Option("accept", "let it stay open for as long as gets.toml says")
    private static let dialog = Option("dialog", "ask in a window, and not on the terminal")

    static let command = Command(
        "lock", "close the lock, or turn it on or off",
        details: """
            The lock seals your accounts under a password. It closes when the screen locks, before sleep, at logout, and
            after the time under [lock] in gets.toml. GETs still pop up, and ask you to unlock.

            With --password-stdin, the present password comes first if one is needed, and then the new one, a line each.
            A recovery key is taken for the present password.
            """,
        options: [on, off, changePassword, startOver, merge, accept, .passwordStdin],
        examples: ["checkem lock --on", "checkem lock"],
        action: run)

    static let unlock = Command(
        "unlock", "open the lock",
        details:
            "Exporting, showing a note and the like need the password to have been given in the last minute.",
        options: [.passwordStdin, dialog], examples: ["checkem unlock"]
    ) { invocation, context in
        try invocation.refuseTogether(.passwordStdin, dialog)
        guard try context.lock.takesPassword() else { return try Console.print("The lock is off") }
        if try context.lock.isDamaged() { throw Failure(.damagedLock) }
        let isOpenForOthers =
            if invocation.has(.passwordStdin) {
                try context.unlock(password: Prompt.pipedPassword())
            } else {
                try invocation.has(dialog) ? Picker().unlock(context) : Asking.unlock(context)
            }
        guard let isOpenForOthers else {
            throw Failure(
                "the password was not given", hint: invocation.has(dialog) ? nil : Prompt.passwordHint)
        }
        guard isOpenForOthers else {
            throw Failure("the kernel's keyring cannot be used here, so each command asks for the password")
        }
        try Console.print(
            context.lock.state() == .off ? "The lock is off, and its items are unsealed" : "The lock is open")
    }

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        try invocation.refuseTogether(on, off, changePassword, startOver, merge, accept)
        let lock = context.lock
        if invocation.has(on) {
            try context.prepareKeyring()
            guard try lock.state() == .off else {
                throw Failure("the lock is on already", hint: "--change-password sets a new password")
            }
            try turnOn(context, isPiped: invocation.has(.passwordStdin))
        } else if invocation.has(off) {
            let password = try invocation.password(of: "the lock")
            try showingProgress("Unsealing") { try lock.turnOff(password: password, progress: $0) }
            try Console.print("The lock is off")
        } else if invocation.has(changePassword) {
            let old = try invocation.password(of: "the lock")
            let new = try invocation.newPassword(
                for: "the lock from now on", need: "the lock needs a new password")
            try showingProgress("Sealing") { try lock.changePassword(from: old, to: new, progress: $0) }
            try Console.print("The lock has its new password")
            if context.backupStatus.folder != nil {
                Console.hint("backups keep theirs; \"checkem backup --to FOLDER\" sets a new one")
            }
            context.purgeAdvice.map { Console.hint($0.text) }
        } else if invocation.has(startOver) {
            try giveUp(context)
        } else if invocation.has(merge) {
            let password = try invocation.password(of: "the other lock")
            try context.run { context in
                try showingProgress("Sealing") { try context.lock.merge(password: password, progress: $0) }
            }
            try Console.print("What it had sealed is now under the lock's password")
        } else if invocation.has(accept) {
            if invocation.has(.passwordStdin) { try context.unlock(password: Prompt.pipedPassword()) }
            let seconds = try context.configFile.read().require(.lock).lock.after
            try context.run { try $0.setLockTime(seconds) }
            let time = spoken(seconds: Double(seconds))
            try Console.print(
                seconds == 0
                    ? "From its next opening, the lock closes only when you leave"
                    : Message("From its next opening, the lock closes after {time}", ["time": time]).text)
        } else {
            guard !invocation.has(.passwordStdin) else { throw Misuse("closing the lock needs no password") }
            let wasOpen = context.lock.isOpen
            try lock.close()
            guard try wasOpen || lock.state() != .off else {
                throw Failure("the lock is off", remedy: .turnLockOn)
            }
            try Console.print("The lock is closed")
        }
    }

    @MainActor
    private static func giveUp(_ context: Context) throws {
        if try context.lock.takesRecoveryKey() {
            Console.hint("your recovery key opens it: give that to \"checkem lock --change-password\"")
        }
        guard
            try Prompt.confirm(
                "Only its password or a backup can bring back the accounts that the lock has sealed. Give them up?"
            )
        else { throw Failure("nothing was changed") }
        try context.lock.startOver()
        try Console.print("The lock is off; \"checkem recover\" brings your accounts back from a backup")
        if !context.backupStatus.followedFolders.isEmpty {
            Console.hint("to follow your phone again, \(Remedy.followAgain.hint)")
        }
    }

    @MainActor
    static func turnOn(_ context: Context, isPiped: Bool) throws {
        Console.note(Context.lockWarning.text)
        let password = try Prompt.newPassword(
            for: "the lock", need: "the lock needs a password", isPiped: isPiped)
        try showingProgress("Sealing") { try context.lock.turnOn(password: password, progress: $0) }
        Console.note("The lock is on, and open")
        if try !context.lock.takesRecoveryKey() {
            Console.hint("\"checkem recovery-key\" makes a key for when you forget the password")
        }
        context.purgeAdvice.map { Console.hint($0.text) }
        guard context.backupStatus.folder == nil else { return }
        guard !isPiped, Console.isInteractive,
            let folder = try Prompt.line("A folder for backups under the same password (Enter for none):"),
            !folder.isEmpty
        else { return Console.hint("your accounts have no backup; \(Remedy.setUpBackups.hint)") }
        try context.run { try AutomaticBackup($0).turnOn(folder: Paths.expanded(folder), password: password) }
        Console.note("Backups are on")
    }
}
