import Backups
import Context
import Platform
import Support
import Toolkit
import Wording

// Recovering from a folder of backups.
extension WindowContext {
    func recover() { recover(givingUpLock: false) }

    /// Asks for the folder only if it is not known.
    func recover(givingUpLock: Bool) {
        guard let known = model.backupStatus.folder else { return chooseBackups(givingUpLock: givingUpLock) }
        look {
            _ = try Recovery(from: known, in: $0)
        } then: { [self] result in
            if case .failure = result { return chooseBackups(givingUpLock: givingUpLock) }
            askForPassword(ofBackupsIn: known, givingUpLock: givingUpLock)
        }
    }

    /// Checks the folder before it asks for the password.
    func recover(from folder: String, givingUpLock: Bool = false) {
        look {
            _ = try Recovery(from: folder, in: $0)
        } then: { [self] result in
            guard case .failure(let error) = result else {
                return askForPassword(ofBackupsIn: folder, givingUpLock: givingUpLock)
            }
            let alert = wrongFolderAlert(error) { [self] in chooseBackups(givingUpLock: givingUpLock) }
            guard Failure(error).remedy == .followInstead else { return alert.present() }
            alert.offering("_Follow It", isDefault: true) { [self] in follow(folder: folder) }
                .present()
        }
    }

    /// An alert about a folder that will not do, with a way to choose again.
    func wrongFolderAlert(_ error: any Error, chooseAgain: @escaping MainLoop.Handler) -> Alert {
        Alert(
            "Not This Folder", Failure(error).sentences, over: window,
            dismiss: "_Cancel"
        )
        .alternative("Choose _Another…", action: chooseAgain)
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

    private func chooseBackups(givingUpLock: Bool) {
        window.chooseFolder(title: "Choose the Folder of Your Backups") { [self] in
            recover(from: $0, givingUpLock: givingUpLock)
        }
    }

    private func askForPassword(ofBackupsIn folder: String, givingUpLock: Bool) {
        let text = Message(
            "Type the password of your backups in {folder}, or your recovery key.",
            ["folder": Paths.abbreviated(folder)])
        let sheet = PasswordSheet.ask("Recover", text, button: "_Recover", self) { password, context in
            let recovery = try Recovery(from: folder, in: context)
            try recovery.check(password: password)
            return (password, recovery.takes(recoveryKey: password))
        } then: { [self] (password: String, isRecoveryKey: Bool) in
            @MainActor func run(newPassword: String?) {
                change(failing: "Cannot Recover", waiting: ("Recover", "Bringing everything back…")) {
                    try Recovery(from: folder, in: $0).run(
                        password: password, newPassword: newPassword, givesUpLock: givingUpLock, progress: $1)
                } then: { [self] in
                    tell(of: $0)
                }
            }
            if isRecoveryKey { askForPasswordOfBoth { run(newPassword: $0) } } else { run(newPassword: nil) }
        }
        sheet.offer("Choose _Another Folder…") { [self] in chooseBackups(givingUpLock: givingUpLock) }
    }

    private func tell(of report: Recovery.Report) {
        let sentences =
            [report.summary.sentence] + (report.failures + report.advice).prefix(5).map(\.sentences)
        Alert(
            report.failures.isEmpty ? "Recovered" : "Recovered in Part", sentences.paragraphs,
            over: window, dismiss: "_Close"
        ).present()
    }
}
