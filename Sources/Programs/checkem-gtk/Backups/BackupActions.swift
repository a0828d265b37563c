import Access
import Backups
import Context
import Folders
import Formats
import OpenVault
import Platform
import Support
import Toolkit
import Wording

// Backing up and exporting.
extension WindowContext {
    func backUpNow() {
        change(failing: "No Backup Was Made") {
            try AutomaticBackup($0).run()
        } then: { [self] made in
            if let fault = made?.faults.first { return report("The Backup Is Not Whole", fault) }
            toasts.show(
                made.map {
                    Message(
                        "Backed up {count} account", plural: "Backed up {count} accounts",
                        ["count": $0.accounts])
                } ?? "Nothing to back up yet")
        }
    }

    func verifyBackups() {
        let sheet = PasswordSheet.ask(
            "Check the Password", "Type the password of your backups.", button: "C_heck", self
        ) { password, context in
            try Verification(password: password, in: context)
        } then: { [self] proof in
            if let gap = proof.gap { return report("The Password Is Right", gap) }
            toasts.show("The password is right, and the backup is whole")
        }
        sheet.offer("Set a _New Password…", after: .newBackupPassword) { [self] in showSetup(.password) }
    }

    /// Lets the user choose another folder. The backups keep their password.
    func moveBackups() {
        window.chooseFolder(title: "Choose a Folder for Backups") { [self] in moveBackups(to: $0) }
    }

    func moveBackups(to folder: String) {
        change(failing: "The Folder Was Not Changed") {
            try AutomaticBackup($0).move(to: folder)
        } then: { [self] made in
            let name = Paths.abbreviated(folder)
            if made?.place == .thisDisk {
                return report("Backups Stay on This Disk", Failure(.backupsStayOnDisk, ["folder": name]))
            }
            toasts.show(Message("Backups go to {folder}", ["folder": name]))
        }
    }

    func export() {
        change(failing: "Cannot Export") {
            // Whatever would be refused is refused before the password is asked for.
            try AccountExport(
                of: $0.open(quietly: true), as: .uris, to: .elsewhere, replacesFile: false, in: $0
            ).accounts
        } then: { [self] _ in
            let explanation: Message =
                "The file is an encrypted Aegis vault, which most authenticators can open."
            NewPasswordSheet(
                "Export", explanation: explanation, over: window,
                chosen: { [self] password in
                    window.chooseNewFile(title: "Export the Accounts", name: "checkem-export.json") {
                        [self] in export(to: $0, password: password)
                    }
                })
        }
    }

    private func export(to path: String, password: String) {
        change(failing: "Cannot Export") {
            let name = Files.name(of: path)
            let isThere = try $0.folders.list(Files.directory(of: path), suffixes: [name])?.files[name] != nil
            let export = try AccountExport(
                of: $0.open(quietly: true), as: .aegis(password: password), to: .elsewhere,
                replacesFile: isThere, in: $0)
            try $0.folders.write(export.bytes, to: path, replacing: true)
            return export
        } then: { [self] export in
            if let warning = export.fault ?? export.warnings.first {
                return report("Check the Export", warning)
            }
            toasts.show(
                Message(
                    "Exported {count} account", plural: "Exported {count} accounts",
                    ["count": export.accounts]))
        }
    }
}
