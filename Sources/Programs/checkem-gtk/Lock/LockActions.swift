import Access
import Backups
import Context
import Platform
import Support
import Toolkit
import Wording

// Opening, closing and setting up the lock.
extension WindowContext {
    func askForLockPassword(
        over parent: Window? = nil, then finish: @escaping @MainActor (_ isOpen: Bool) -> Void
    ) {
        PasswordSheet.ask("Unlock", "Type the password of the lock.", button: "_Unlock", self, over: parent) {
            finish(false)
        } job: { password, context in
            try context.unlock(password: password)
        } then: { _ in
            finish(true)
        }
    }

    func closeLock() {
        guard model.lock != .off else { return turnLockOn() }
        change(failing: "Cannot Lock") { try $0.lock.close() }
    }

    func offerLock(
        because failure: Failure, over parent: Window? = nil, then finish: @escaping @MainActor (Bool) -> Void
    ) {
        var isAgreed = false
        let alert = Alert(
            "Turn On the Lock?",
            failure.message.sentence + " The lock seals your keys under a password of their own.",
            over: parent ?? window, dismiss: "_Cancel"
        ).offering("_Set Up…", isDefault: true) { isAgreed = true }
        alert.onClose {
            MainLoop.post { [self] in isAgreed ? turnLockOn(over: parent, then: finish) : finish(false) }
        }
        alert.present()
    }

    func turnLockOn(over parent: Window? = nil, then finish: (@MainActor (_ isOn: Bool) -> Void)? = nil) {
        NewPasswordSheet("Set Up the Lock", explanation: Context.lockWarning.text, over: parent ?? window) {
            finish?(false)
        } chosen: { [self] password in
            let sheet = WaitingSheet(
                "The Lock", "Sealing your accounts…", icon: "system-lock-screen-symbolic",
                over: parent ?? window)
            model.change {
                try $0.lock.turnOn(password: password)
                return $0.purgeAdvice
            } then: { [self] result in
                sheet.close()
                switch result {
                case .failure(let error): report("Cannot Turn On the Lock", error)
                case .success(let hint?): report("The Lock Is On", Failure(saying: hint))
                case .success(nil) where finish == nil: offerBackups(password: password)
                case .success: break
                }
                finish?(model.lock != .off)
            }
        }
    }

    func turnLockOff() {
        PasswordSheet.ask("Turn Off the Lock", "Type the password of the lock.", button: "_Turn Off", self) {
            [model] in
            model.announce(.accounts)
        } job: { password, context in
            try context.lock.turnOff(password: password)
        } then: { [toasts] in
            toasts.show("The lock is off")
        }
    }

    func changeLockPassword() {
        PasswordSheet.ask(
            "Change the Password", "Type the present password of the lock.", button: "C_ontinue", self
        ) { password, context in
            try context.unlock(password: password)
            return password
        } then: { [self] old in
            NewPasswordSheet(
                "New Password", explanation: Context.lockWarning.text, over: window,
                chosen: { [self] new in
                    change(failing: "Cannot Change the Password") {
                        try $0.lock.changePassword(from: old, to: new)
                    } then: { [toasts] in
                        toasts.show("The lock has its new password, and backups keep theirs")
                    }
                })
        }
    }

    func giveUpLock() {
        Alert(
            "Start Over?",
            "Nobody can open the lock without its password. If you start over, the lock is off and your accounts must come back from a backup or from your phone.",
            over: window, dismiss: "_Cancel"
        ).offering("_Start Over") { [self] in
            change(failing: "Cannot Start Over") { try $0.lock.startOver() }
        }.present()
    }

    private func offerBackups(password: String) {
        guard model.backupStatus.folder == nil else {
            _ = toasts.show("The lock is on")
            return
        }
        Alert(
            "Keep Backups Too?",
            "The lock is on. Backups under the same password bring your accounts back if this computer is lost.",
            over: window, dismiss: "_Not Now"
        ).offering("Choose a _Folder…", isDefault: true) { [self] in
            window.chooseFolder(title: "Choose a Folder for Backups") { [self] folder in
                change(failing: "No Backup Was Made") {
                    try AutomaticBackup($0).turnOn(folder: folder, password: password)
                }
            }
        }.present()
    }
}
