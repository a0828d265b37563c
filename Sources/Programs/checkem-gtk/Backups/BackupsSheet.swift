import Platform
import Support
import Toolkit

/// Says how backups and the phone stand, with a button for each thing to do about them.
@MainActor
struct BackupsSheet {
    private let sheet: Sheet

    init(_ ui: WindowContext, actions: BackupActions) {
        let status = ui.model.backupStatus
        let content = Line.down(spacing: 18).styled("column")
        let sheet = Sheet("Backups", over: ui.window, content: content)
        func row(
            _ title: String, _ subtitle: String, button label: String, action: @escaping MainLoop.Handler
        ) -> Widget {
            let button = Button(label) { [weak sheet] in
                sheet?.close()
                action()
            }
            return ActionRow(title, subtitle: subtitle, end: button.aligned(y: .center))
        }
        if let folder = status.folder {
            // A record that cannot be read is written anew with the next backup.
            let last =
                (try? status.lastBackupTime()).map { LocalCalendar.system().spoken($0).capitalised }
                ?? "None yet"
            content.append(
                RowList([
                    row(
                        "Last Backup", status.failure(of: .backup)?.failure.message.sentence ?? last,
                        button: "_Back Up Now"
                    ) { actions.backUp { try $0.run() } },
                    row("Folder", Paths.abbreviated(folder), button: "_Change…", action: actions.turnOn),
                    row(
                        "Password", "Prove that you still know it", button: "C_heck…", action: actions.verify),
                ]))
        } else {
            let explanation =
                "Choose a folder and a password, and every change is followed by an encrypted backup. A folder that is synced to somewhere else is best."
            content.append(
                RowList([row("No Backups Yet", explanation, button: "_Set Up…", action: actions.turnOn)]))
        }
        if !status.followedFolders.isEmpty {
            let last =
                status.lastPhoneBackup.map { LocalCalendar.system().spoken($0).capitalised } ?? "None yet"
            content.append(RowList([ActionRow("Your Phone’s Last Backup", subtitle: last)]))
        }
        self.sheet = sheet
    }

    func present() { sheet.present() }
}
