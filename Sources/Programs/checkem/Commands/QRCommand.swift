import Arguments
import Context
import Helpers
import Names
import OpenVault
import Terminal

enum QRCommand {
    private static let output = Option(
        "output", letter: "o", value: "FILE", .file,
        "write a PNG that only you can read; - is standard output")

    static let command = Command(
        "qr", "show an account as a QR code, for a phone to scan",
        details: "The code holds the account's key: whoever sees it has your codes for good.",
        operands: [.query], options: [output, .force],
        examples: ["checkem qr github", "checkem qr github --output github.png"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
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
        let matrix = try vault.qrCode(of: account)
        let lines = matrix.terminalLines(colour: Console.isColourful)
        try Console.print(lines.joined(separator: "\n"))
        Console.note("\(account.title): this holds its key, so clear the screen afterwards")
        if Console.isInteractive
            && (matrix.side > TerminalMode.size.columns || lines.count + 2 > TerminalMode.size.rows)
        {
            Console.hint(
                "the code needs \(matrix.side) columns and \(lines.count + 2) rows; enlarge the terminal, or use --output"
            )
        }
    }
}
