import BackupPolicy
import Context
import Platform
import Support

extension Doctor {
    static func backups(_ context: Context) throws -> String {
        let backups = context.backupStatus
        guard let summary = try backups.backupSummary(in: .system()), let folder = backups.folder else {
            guard try context.silentVault.accountsLastSeen() > 0 else {
                return "off, with nothing to back up"
            }
            throw Advice(failure: Failure("your accounts have no backup", remedy: .setUpBackups))
        }
        if let fault = backups.failure(of: .backup)?.failure {
            throw Failure(
                "\(fault.message); \(summary)", hint: fault.advice ?? "fix that, and checkemd catches up"
            )
        }
        // Whatever else is wrong with the keyring has a line of its own.
        if (try? context.silentVault.hasKey(.backupKey)) == false { throw JobFailure.noBackupKey }
        if let last = try backups.lastBackup.read(), last.folder == folder, !Files.exists(last.path) {
            throw Advice(
                failure: Failure(
                    "\(summary), but it is not there now", hint: "mount its drive, or run \"checkem backup\"")
            )
        }
        return summary
    }

    static func phone(_ context: Context) throws -> String {
        if let failure = context.backupStatus.failure(of: .follow) { throw failure }
        return
            "following \(context.backupStatus.followedFolders.map(Paths.abbreviated).joined(separator: ", "))"
    }
}
