import ImportExport
import Platform
import Support
import Vault
import Workflows

extension Doctor {
    static func backups() throws -> String {
        let safety = Safety.current
        guard let summary = try safety.backupSummary(in: .system()), let folder = safety.folder else {
            guard try Vault(.silent).accountsLastSeen() > 0 else { return "off, with nothing to back up" }
            throw Advice(failure: Failure("your accounts have no backup", remedy: .setUpBackups))
        }
        if let trouble = try safety.trouble(with: .backup).read() {
            throw Failure(
                "\(trouble.message); \(summary)", hint: trouble.advice ?? "fix that, and checkemd catches up"
            )
        }
        do {
            try AutomaticBackup(Vault(.silent)).checkKey()
        } catch  where Failure(error).remedy != .setUpBackups {
            // Whatever else is wrong with the keyring has a line of its own.
        }
        if let last = try safety.lastBackup.read(), last.folder == folder, !Files.exists(last.path) {
            throw Advice(
                failure: Failure(
                    "\(summary), but it is not there now", hint: "mount its drive, or run \"checkem backup\"")
            )
        }
        return summary
    }

    static func phone() throws -> String {
        if let trouble = try Safety.current.trouble(with: .follow).read() { throw trouble }
        return "following \(try ConfigFile().load().followedFolders.map(\.printable).joined(separator: ", "))"
    }
}
