import Backups
import Context
import Platform
import Support
import Toolkit

// The ways back into a lock whose password is forgotten.
extension WindowContext {
    private static let newPasswordNote: Message = "It is for the lock, and for your backups from now on."

    func showWaysBack() {
        change(failing: "Cannot Read the Lock") {
            try $0.lock.takesRecoveryKey()
        } then: { [self] hasRecoveryKey in
            let content = Line.down(spacing: 18).styled("column")
            let sheet = Sheet("Forgot the Password?", over: window, content: content)
            let ways:
                [(exists: Bool, title: Message, subtitle: Message, button: Message, action: MainLoop.Handler)] =
                    [
                        (
                            hasRecoveryKey, "Recovery Key", "Opens the lock, with everything as you left it",
                            "Use Recovery Key…",
                            useRecoveryKey
                        ),
                        (
                            true, "Backups", "Needs their password, or your recovery key", "Use Backups…",
                            { [self] in recover(givingUpLock: true) }
                        ),
                        (
                            !model.backupStatus.followedFolders.isEmpty, "Your Phone",
                            "Needs the password of its backups", "Use Your Phone…", usePhone
                        ),
                    ]
            let rows = ways.filter(\.exists).map {
                ActionRow(
                    $0.title, subtitle: $0.subtitle,
                    end: Button("Use…", action: sheet.leaving(for: $0.action)).named($0.button).aligned(
                        y: .center))
            }
            let note: Message =
                "Without any of these, start over and add your accounts again. The old password brings them back, should you remember it."
            content.replaceChildren(with: [
                RowList(rows),
                Label(note, .wrap, centred: true).limited(toCharacters: 30).styled("dim-label"),
                pill("_Start Over…", action: sheet.leaving { [self] in startAgain(phonePassword: nil) }),
            ])
            sheet.present()
        }
    }

    func askForPasswordOfBoth(then chosen: @escaping @MainActor (String) -> Void) {
        askForNewLockPassword(Self.newPasswordNote, then: chosen)
    }

    private func useRecoveryKey() {
        PasswordSheet.ask(
            "Recovery Key", "Type the key from your sheet, in any case and spacing.", button: "C_ontinue",
            self
        ) {
            key, context in
            try context.lock.check(password: key)
            return key
        } then: { [self] key in
            askForPasswordOfBoth { [self] password in
                changeLock(
                    "Sealing your accounts anew…", failing: "Cannot Change the Password",
                    done: "You have a new password"
                ) {
                    try $0.resetPassword(recoveryKey: key, to: password, progress: $1)
                }
            }
        }
    }

    private func usePhone() {
        PasswordSheet.ask("Your Phone", "Type the password of its backups.", button: "C_ontinue", self) {
            password, context in
            try context.phones(openedBy: password)
            return password
        } then: { [self] in
            startAgain(phonePassword: $0)
        }
    }

    private func startAgain(phonePassword: String?) {
        askForPasswordOfBoth { [self] password in
            changeLock(
                "Setting up a new lock…", failing: "Cannot Start Over",
                done: "The new lock has no recovery key yet"
            ) {
                context, _ in
                try context.startAgain(password: password, phonePassword: phonePassword)
            }
        }
    }
}
