import Arguments
import Backups
import Context
import Folders
import Platform
import Support
import Terminal
import Wording

enum BackupCommand {
    private static let to = Option("to", value: "FOLDER", .file, "keep backups there from now on")
    private static let off = Option("off", "make no more backups, and forget their key")

    private static let verify = Option(
        "verify", "open the newest backup with its password, and compare it with the keyring")

    static let command = Command(
        "backup", "keep encrypted backups in a folder, or make one now",
        details: """
            After --to and one password, checkemd writes an encrypted Aegis vault after every change. The
            password is not stored, so keep it somewhere safe. "checkem recover" brings everything back.
            """,
        options: [to, verify, .passwordStdin, off, .json],
        examples: ["checkem backup --to ~/Sync/checkem", "checkem backup"], action: run)

    private struct Document: Encodable {
        var folder: String?
        var file: String?
        var accounts = 0
        var catches = 0
        var behind: Int?
    }

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        let folder = invocation.value(to).map(Paths.expanded)
        try invocation.refuseTogether(to, off, verify)
        if invocation.has(verify) { return try verify(invocation, context) }
        guard folder != nil || !invocation.has(.passwordStdin) else {
            throw Misuse("--password-stdin goes with --to or --verify; later backups need no password")
        }
        guard invocation.value(to) != "" else { throw Misuse("--to needs a folder") }
        if invocation.has(off) {
            try context.run { try AutomaticBackup($0).turnOff() }
            if invocation.has(.json) { return try Console.print(json: Document()) }
            return try Console.print("Backups are off; those that were made still open with their password")
        }
        let made =
            try folder.map { try turnOn(in: $0, invocation, context) }
            ?? context.run { try AutomaticBackup($0).run() }
        try report(made, in: context.backupStatus.folder, asJSON: invocation.has(.json))
        if let folder, made?.place == .thisDisk {
            Console.hint(Failure(.backupsStayOnDisk, ["folder": Paths.abbreviated(folder)]).message)
        }
        if folder != nil { try Status.hintIfStopped("backups are automatic only while checkemd runs") }
        guard let faults = made?.faults, !faults.isEmpty else { return }
        for fault in faults { Console.error(fault.at("the backup is not whole").message) }
        throw AlreadyReported()
    }

    @MainActor
    private static func turnOn(in folder: String, _ invocation: Invocation, _ context: Context) throws
        -> AutomaticBackup.Made?
    {
        try context.run { try AutomaticBackup($0).check(folder: folder) }
        let password = try invocation.newPassword(for: "the backups", need: "backups need a password")
        let made = try context.run { try AutomaticBackup($0).turnOn(folder: folder, password: password) }
        Console.note("Backups are on. Keep the password safe: it is not stored, and recovering needs it")
        return made
    }

    @MainActor
    private static func verify(_ invocation: Invocation, _ context: Context) throws {
        let password = try invocation.password(of: "the backups")
        let proof = try context.run { try Verification(password: password, in: $0) }
        if invocation.has(.json) {
            try Console.print(
                json: Document(
                    folder: context.backupStatus.folder, file: proof.path, accounts: proof.accounts,
                    behind: proof.behind))
        } else {
            try Console.print(
                "The password opens \(Paths.abbreviated(proof.path)), which has \(proof.accounts.counted("account"))"
            )
        }
        if let gap = proof.gap { throw gap }
    }

    private static func report(_ made: AutomaticBackup.Made?, in folder: String?, asJSON: Bool) throws {
        if asJSON {
            return try Console.print(
                json: Document(
                    folder: folder, file: made?.path, accounts: made?.accounts ?? 0,
                    catches: made?.catches ?? 0))
        }
        guard let made else { return try Console.print("There are no accounts to back up yet") }
        try Console.print(
            """
            Backed up \(made.accounts.counted("account")) and \(made.catches.counted("catch", plural: "catches")) \
            to \(Paths.abbreviated(made.path))
            """)
    }
}
