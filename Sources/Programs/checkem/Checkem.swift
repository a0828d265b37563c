import Arguments
import Support
import Terminal

/// The program: its commands in the order of its help, and what it does without one.
enum Checkem {
    private static let version = Option("version", letter: "V", "show the version")

    static let command = Command(
        "checkem", "a two-factor authenticator that tells you when a code is a great number",
        details: """
            Without a command it lists your codes. A QUERY picks an account by id, else by exact issuer or
            name, else by any part of them, in any letter case. A TIME is @ and Unix seconds, ISO 8601, or a
            local date with an optional time. Every command has its own --help.
            """,
        options: [version],
        examples: ["checkem demo", "checkem add", "checkem code github --copy"],
        subcommands: [
            Add.command,
            List.command,
            Code.command,
            Watch.command,
            Show.command,
            Edit.command,
            Rename.command,
            Move.command,
            Remove.command,
            Restore.command,
            Import.command,
            ExportCommand.command,
            QRCommand.command,
            Next.command,
            GetsCommand.command,
            Pause.command,
            Pause.resume,
            Collect.command,
            CollectionCommand.command,
            IconsCommand.command,
            Check.command,
            Status.command,
            Doctor.command,
            Demo.command,
            Help.command,
            Complete.command,
            Manual.command,
            HoldClipboard.command,
        ]
    ) { invocation in
        try invocation.has(version) ? Console.print("checkem \(Product.version)") : List.run(invocation)
    }
}

/// Ends the command with status 1, when it has itself said what went wrong.
struct AlreadyReported: Error {}
