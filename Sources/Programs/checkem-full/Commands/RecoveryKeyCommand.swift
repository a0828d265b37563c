import Access
import Arguments
import Backups
import Context
import Support
import Terminal
import Wording

enum RecoveryKeyCommand {
    private static let sheet = Option(
        "sheet", value: "FILE", .file, "write a PDF to print, and not the key itself")
    private static let replace = Option("replace", "replace the key that there is, without asking")

    static let command = Command(
        "recovery-key", "make a key that stands in for a forgotten password",
        details: """
            It is taken wherever the password of the lock or of the backups is, in any case and spacing, and outlasts
            new passwords. It is shown this once, since only its public half is stored.
            """,
        options: [sheet, replace, .force, .passwordStdin],
        examples: ["checkem recovery-key", "checkem recovery-key --sheet recovery.pdf"]
    ) { invocation, context in
        let destination = try invocation.value(sheet).map {
            try Destination($0, force: invocation.has(.force))
        }
        try make(
            to: destination, replacing: invocation.has(replace), isPiped: invocation.has(.passwordStdin),
            context)
    }

    /// Without a destination for the sheet, it prints the key.
    @MainActor
    static func make(to destination: Destination?, replacing: Bool, isPiped: Bool, _ context: Context) throws
    {
        try context.prepareKeyring()
        let isLockOn = try context.lock.state() != .off
        var password = try isPiped && isLockOn ? Prompt.pipedPassword() : nil
        if let password { try context.unlock(password: password) }
        if try context.run({ try $0.hasRecoveryKey() }) {
            guard
                try replacing
                    || Console.isInteractive && Prompt.confirm("You have a recovery key. Replace it?")
            else {
                throw Failure(
                    "you have a recovery key already", hint: "--replace makes a new one in its place")
            }
            if isLockOn && password == nil {
                password = try Prompt.password(
                    "Password of the lock:", need: "the password of the lock is needed")
            }
        }
        let sheet = try context.run {
            try $0.makeRecoveryKey(for: destination?.outlet ?? .screen, password: password)
        }
        guard let destination else {
            try Console.print(sheet.key)
            return Console.note(RecoverySheet.purpose.text)
        }
        do { try destination.write(sheet.pdf()) } catch {
            throw Failure(error).with(hint: "the new key is lost, so make another with --replace")
        }
        Console.note(
            Message("Wrote {file}; print it, and then delete the file", ["file": destination.name]).text)
    }
}
