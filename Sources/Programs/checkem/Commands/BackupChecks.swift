import Backups
import Context
import Platform
import Support
import Vault

extension Doctor {
    static func backups() throws -> String {
        let safety = Safety.current
        guard let summary = try safety.backupSummary(in: .system()), let folder = safety.folder else {
            guard try Vault(.silent).accountsLastSeen() > 0 else { return "off, with nothing to back up" }
            throw Advice(failure: Failure("your accounts have no backup", remedy: .setUpBackups))
        }
        if let fault = try safety.fault(with: .backup).read() {
            throw Failure(
                "\(fault.message); \(summary)", hint: fault.advice ?? "fix that, and checkemd catches up"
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
        if let fault = try Safety.current.fault(with: .follow).read() { throw fault }
        return "following \(try ConfigFile().load().followedFolders.map(\.printable).joined(separator: ", "))"
    }
}
