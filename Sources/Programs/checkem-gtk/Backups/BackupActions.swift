import Access
import Backups
import Context
import Formats
import OpenVault
import Platform
import Support
import Toolkit
import Wording

// Backing up, recovering and exporting.
extension WindowContext {
    func backUpNow() {
        change(failing: "No Backup Was Made") {
            try AutomaticBackup($0).run()
        } then: { [self] made in
            if let fault = made?.faults.first { return report("The Backup Is Not Whole", fault) }
            toasts.show(
                made.map { "Backed up \($0.accounts.counted("account"))" } ?? "Nothing to back up yet")
        }
    }

    func verifyBackups() {
        PasswordSheet.ask("Check the Password", "Type the password of your backups.", button: "C_heck", self)
        { password, context in
            try Verification(password: password, in: context)
        } then: { [self] proof in
            if let gap = proof.gap { return report("The Password Is Right", gap) }
            toasts.show("The password is right, and the backup is whole")
        }
    }

    func recover() { recover(givingUpLock: false) }

    /// Asks for the folder only if it is not known.
    func recover(givingUpLock: Bool) {
        let chosen: @MainActor (String) -> Void = { [self] in recover(from: $0, givingUpLock: givingUpLock) }
        if let folder = model.backupStatus.folder, Files.isDirectory(folder) { return chosen(folder) }
        window.chooseFolder(title: "Choose the Folder of Your Backups", chosen: chosen)
    }

    func forgetLost() {
        Alert(
            "Forget the Missing Accounts?", "Only the warning goes. Your backups stay as they are.",
            over: window, dismiss: "_Cancel"
        )
        .offering("_Forget") { [self] in
            change(failing: "Cannot Forget Them") { try $0.forgetLostAccounts() }
        }.present()
    }

    func export() {
        change(failing: "Cannot Export") {
            // Whatever would be refused is refused before the password is asked for.
            try AccountExport(
                of: $0.open(quietly: true), as: .uris, to: .elsewhere, replacesFile: false, in: $0
            ).accounts
        } then: { [self] _ in
            let explanation = "The file is an encrypted Aegis vault, which most authenticators can open."
            NewPasswordSheet(
                "Export", explanation: explanation, over: window,
                chosen: { [self] password in
                    window.chooseNewFile(title: "Export the Accounts", name: "checkem-export.json") {
                        [self] in export(to: $0, password: password)
                    }
                })
        }
    }

    private func recover(from folder: String, givingUpLock: Bool) {
        PasswordSheet.ask(
            "Recover", "Type the password of your backups, or your recovery key.", button: "_Recover", self
        ) {
            password, context in
            let recovery = try Recovery(from: folder, in: context)
            let needsNewPassword = recovery.takes(recoveryKey: password)
            return (
                password,
                needsNewPassword ? nil : try recovery.run(password: password, givesUpLock: givingUpLock)
            )
        } then: { [self] (password: String, report: Recovery.Report?) in
            if let report { return tell(of: report) }
            askForPasswordOfBoth { [self] new in
                change(failing: "Cannot Recover") {
                    try Recovery(from: folder, in: $0).run(
                        password: password, newPassword: new, givesUpLock: givingUpLock)
                } then: { [self] in
                    tell(of: $0)
                }
            }
        }
    }

    private func tell(of report: Recovery.Report) {
        let sentences =
            [report.summary.text.sentence] + (report.failures + report.advice).prefix(5).map(\.sentences)
        Alert(
            report.failures.isEmpty ? "Recovered" : "Recovered in Part", sentences.joined(separator: "\n\n"),
            over: window,
            dismiss: "_Close"
        ).present()
    }

    private func export(to path: String, password: String) {
        change(failing: "Cannot Export") {
            let export = try AccountExport(
                of: $0.open(quietly: true), as: .aegis(password: password), to: .elsewhere,
                replacesFile: Files.exists(path), in: $0)
            try Files.writePrivately(export.bytes, to: path, replacing: true)
            return export
        } then: { [self] export in
            if let warning = export.fault ?? export.warnings.first {
                return report("Check the Export", warning)
            }
            toasts.show("Exported \(export.accounts.counted("account"))")
        }
    }
}
