import Arguments
import Backups
import Context
import Formats
import OpenVault
import Support
import Terminal
import Wording

enum ExportCommand {
    private static let format = Option(
        "format", value: "FORMAT", .oneOf(["aegis", "uris"]),
        "an Aegis vault (the default), or unencrypted URIs")
    private static let plain = Option("plain", "do not encrypt the vault")
    private static let output = Option(
        "output", letter: "o", value: "FILE", .file, "write to a file that only you can read")

    static let command = Command(
        "export", "write out every account, for a backup or another app",
        details:
            "Most authenticators import either format, and \"checkem import\" gives back every field and the order.",
        options: [format, plain, output, .force, .passwordStdin],
        examples: ["checkem export --output vault.json", "checkem export --format uris | gpg -c > keys.gpg"],
        action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        let isList = invocation.value(format) == "uris"
        let isEncrypted = !isList && !invocation.has(plain)
        guard isEncrypted || !invocation.has(.passwordStdin) else {
            throw Misuse("--password-stdin is for an encrypted vault, and this export would not be encrypted")
        }
        let destination = try Destination(invocation.value(output), force: invocation.has(.force))
        func export(as format: Export) throws -> AccountExport {
            try context.run {
                try AccountExport(
                    of: $0.open(), as: format, to: destination.outlet, replacesFile: destination.replacesFile,
                    in: $0)
            }
        }
        var password: String?
        if isEncrypted {
            // Whatever would be refused is refused before the password is asked for.
            _ = try export(as: .uris)
            password = try invocation.newPassword(
                for: "the vault", need: "the vault needs a password, unless it is --plain")
        }
        let export = try export(as: isList ? .uris : .aegis(password: password))
        try destination.write(export.bytes, isEncrypted: isEncrypted)
        for warning in export.warnings { Console.warn(warning.message) }
        if case .file = destination {
            let state = isEncrypted ? "encrypted" : "not encrypted: whoever reads it has your codes for good"
            Console.note("Wrote \(export.accounts.counted("account")) to \(destination.name), \(state)")
        }
        if let fault = export.fault { throw fault }
    }

}
