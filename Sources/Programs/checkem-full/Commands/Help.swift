import Arguments
import Terminal

enum Help {
    static let command: Command = Command(
        "help", "show a command's help", operands: [Operand("COMMAND", .any)], isHidden: true
    ) {
        try Console.print(Invocation($0.operands + ["--help"], for: Checkem.command).help)
    }
}

/// scripts/install runs this to make checkem(1).
enum Manual {
    static let command: Command = Command("man-page", "print the man page's source", isHidden: true) { _ in
        try Console.print(
            Checkem.command.manPage(
                glossaries: glossaries, seeAlso: ["checkem-gtk": 1, "gets.toml": 5, "checkemd": 8]))
    }

    private static var glossaries: Command.Glossaries {
        [
            "EXIT STATUS": [
                "0": "Success.",
                "1": "Failure, which includes a partial import.",
                "2": "A wrong command line.",
            ],
            "ENVIRONMENT": [
                "CHECKEM_KERNEL": "Forces a search kernel: avx512, sha-ni, avx2, portable or gcrypt.",
                "NO_COLOR": "Turns colour off.",
                "XDG_CONFIG_HOME, XDG_DATA_HOME, XDG_STATE_HOME, XDG_CACHE_HOME": "Move the files below.",
            ],
            "FILES": [
                "~/.config/checkem/gets.toml": "Which codes are GETs, and how you hear of them.",
                "~/.config/checkem/icons/": "Your own icons for accounts.",
                "~/.local/share/checkem/pictures/":
                    "The pictures that were imported or chosen as icons, encrypted.",
                "~/.cache/checkem/pictures/": "Icons that were fetched, encrypted.",
                "~/.local/state/checkem/":
                    "Locks, the pause, and records of backups and of the accounts seen. Keys are in the keyring.",
            ],
        ]
    }
}
