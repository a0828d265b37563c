import Arguments
import Identity
import Support
import Terminal

/// The program: its commands in the order of its help, and what it does without one.
enum Checkem {
    private static let version = Option("version", letter: "V", "show the version")

    static let command = Command(
        "checkem", "a two-factor authenticator that tells you when a code is a great number",
        details: """
            Without a command it lists your codes. A QUERY is an id, an alias, or words from an account's
            issuer, name or groups, in any letter case; an exact name wins. A TIME is @ and Unix seconds, ISO 8601,
            or a local date with an optional time. Every command has its own --help.
            """,
        options: [version],
        examples: ["checkem setup", "checkem demo", "checkem add", "checkem code github --copy"],
        subcommands: Command.grouped([
            "Codes": [List.command, Code.command, Pick.command, Watch.command],
            "Accounts": [
                Setup.command,
                Add.command, Show.command, Edit.command, Rename.command, Move.command, Remove.command,
                Restore.command,
                IconsCommand.command,
            ],
            "The lock": [LockCommand.command, LockCommand.unlock, RecoveryKeyCommand.command],
            "Bringing and taking along": [
                Import.command, ExportCommand.command, QRCommand.command, BackupCommand.command,
                Recover.command,
                Follow.command, Settle.command,
            ],
            "GETs": [
                Next.command, GetsCommand.command, Pause.command, Pause.resume, Collect.command,
                CollectionCommand.command, Bar.command, Demo.command,
            ],
            "Troubleshooting": [Check.command, Status.command, Doctor.command],
            "Hidden": [
                Help.command, Complete.command, Manual.command, HoldClipboard.command, SearchProvider.command,
                JobCommand.command, FolderCommand.command, KeepLock.command,
            ],
        ])
    ) { invocation, context in
        try invocation.has(version)
            ? Console.print("checkem \(Product.version)") : List.run(invocation, context)
    }
}

/// Ends the command with status 1, when it has itself said what went wrong.
struct AlreadyReported: Error {}
