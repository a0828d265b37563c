import Arguments
import Context
import Helpers
import Names
import OpenVault
import Terminal

enum QRCommand {
    private static let output = Option(
        "output", letter: "o", value: "FILE", .file,
        "write a PNG that only you can read; - is standard output. With --all, a folder for them")
    private static let all = Option("all", "every account, in Google Authenticator's transfer codes")
    private static let group = Option("group", value: "GROUP", "with --all, only the accounts in this group")
    private static let notOnPhone = Option(
        "not-on-phone", "with --all, only those that your phone is not known to have")

    static let command = Command(
        "qr", "show accounts as QR codes, for a phone to scan",
        details: "A code holds keys: whoever sees it has your codes for good.",
        operands: [.optionalQuery], options: [all, group, notOnPhone, output, .force],
        examples: ["checkem qr github", "checkem qr github --output github.png", "checkem qr --all"],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        guard invocation.has(all) != (invocation.query != nil) else {
            throw Misuse(
                invocation.has(all) ? "--all takes no QUERY" : "QUERY is missing",
                hint: "see \"checkem qr --help\"")
        }
        guard !invocation.has(all) else {
            let sending = Sending(
                context, group: invocation.value(group), isOnlyMissing: invocation.has(notOnPhone))
            return try invocation.value(output).map {
                try sending.write(to: $0, force: invocation.has(.force))
            } ?? sending.show()
        }
        guard !invocation.has(group), !invocation.has(notOnPhone) else {
            throw Misuse("--group and --not-on-phone go with --all")
        }
        if let path = invocation.value(output)?.lowercased(),
            [".svg", ".jpg", ".jpeg", ".pdf"].contains(where: path.hasSuffix)
        {
            throw Misuse("--output writes a PNG, so the name should end in .png")
        }
        let destination = try Destination(invocation.value(output), force: invocation.has(.force))
        try context.run(on: invocation.query) { account, vault in
            guard invocation.has(output) else { return try show(account, from: vault) }
            try destination.write(vault.qrPicture(of: account, to: destination.outlet))
            Console.note("Wrote \(account.title) to \(destination.name); the picture holds its key")
        }
    }

    static func show(_ account: AccountInfo, from vault: OpenVault) throws {
        try show(
            vault.qrCode(of: account),
            saying: "\(account.title): this holds its key, so clear the screen afterwards")
    }

    static func show(_ matrix: QRMatrix, saying caption: String) throws {
        let lines = matrix.terminalLines(colour: Console.isColourful)
        try Console.print(lines.joined(separator: "\n"))
        Console.note(caption)
        if Console.isInteractive
            && (matrix.side > TerminalMode.size.columns || lines.count + 2 > TerminalMode.size.rows)
        {
            Console.hint(
                "the code needs \(matrix.side) columns and \(lines.count + 2) rows; enlarge the terminal, or use --output"
            )
        }
    }
}
