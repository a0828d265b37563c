import Arguments
import Backups
import Context
import Formats
import Support
import Terminal
import Vault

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
        func read() throws -> AccountExport {
            try context.vault.lock.requirePassword()
            let loaded = try context.vault.accounts()
            _ = context.reported(loaded)
            return try AccountExport(
                of: loaded, catches: isList ? nil : context.vault.collection(),
                replacesFile: destination.replacesFile)
        }
        var password: String?
        if isEncrypted {
            // What would fail does so before the question, and no key waits for the answer.
            _ = try read()
            password = try invocation.newPassword(
                for: "the vault", need: "the vault needs a password, unless it is --plain")
        }
        let export = try read()
        let chosen: Export = isList ? .uris : .aegis(password: password)
        try destination.write(export.bytes(as: chosen, pictures: context.pictures))
        for warning in export.warnings(as: chosen) { Console.warn(warning.message) }
        if case .file = destination {
            let state = isEncrypted ? "encrypted" : "not encrypted: whoever reads it has your codes for good"
            Console.note("Wrote \(export.accounts.count.counted("account")) to \(destination.name), \(state)")
        }
        if let fault = export.fault { throw fault }
    }

}
