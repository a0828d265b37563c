import BackupPolicy
import Backups
import Context
import Folders
import Platform
import Support
import Toolkit
import Wording

extension WindowContext {
    /// Says how backups stand, with a button for each thing to do about them.
    func showBackups() {
        let status = model.backupStatus
        guard let folder = status.folder else { return showSetup(.password) }
        let content = Line.down(spacing: 12).styled("column")
        let sheet = Sheet("Backups", over: window, content: content)
        // A record that cannot be read is written anew with the next backup.
        let last =
            (try? status.lastBackupTime()).map { LocalCalendar.system().spoken($0).capitalised } ?? "None yet"
        content.append(
            RowList([
                buttonRow(
                    "Last Backup", status.failure(of: .backup)?.statement.sentence ?? last,
                    button: "_Back Up Now", action: sheet.leaving(for: backUpNow)),
                buttonRow(
                    "Folder", .verbatim(Paths.abbreviated(folder)), button: "_Change…",
                    action: sheet.leaving(for: moveBackups)),
                buttonRow(
                    "Password", "Prove that you still know it", button: "C_heck…",
                    action: sheet.leaving(for: verifyBackups)),
            ]))
        if !model.protection.backupsLeaveDisk, status.failure(of: .backup) == nil, !model.accounts.isEmpty {
            content.append(
                Label(FolderPlace.thisDisk.explanation, .wrap, centred: true).limited(toCharacters: 30)
                    .styled("warning"))
        }
        content.append(
            Button(
                "Set a _New Password…", action: sheet.leaving { [self] in showSetup(.password) }
            ).styled("flat").aligned(x: .center))
        sheet.present()
    }
}
