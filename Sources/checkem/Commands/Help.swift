import Arguments
import Terminal

enum Help {
    static let command: Command = Command(
        "help", "show a command's help", operands: [Operand("COMMAND", .any)], isHidden: true
    ) {
        try Console.print(Invocation($0.operands + ["--help"], for: Checkem.command).help)
    }
}

/// The build runs this to make checkem(1).
enum Manual {
    static let command: Command = Command("man-page", "print the man page's source", isHidden: true) { _ in
        try Console.print(Checkem.command.manPage(sections: sections))
    }

    private static var sections: KeyValuePairs<String, String> {
        [
            "EXIT STATUS":
                "0 for success, 1 for failure (including a partial import), and 2 for a wrong command line.",
            "ENVIRONMENT": """
            CHECKEM_KERNEL forces a search kernel: sha-ni, avx2, portable or gcrypt.

            NO_COLOR turns colour off. The XDG base directory variables are honoured.
            """,
            "FILES": """
            ~/.config/checkem/gets.toml says which codes are GETs. Accounts and catches are in the Secret Service
            keyring, and in no file.
            """,
            "SEE ALSO": "checkemd(8), gets.toml(5), secret-tool(1)",
        ]
    }
}
