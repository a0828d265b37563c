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
            [failure.statement.sentence, "The lock seals your keys under a password of their own."].paragraph,
            over: parent ?? window, dismiss: "_Cancel"
        ).offering("_Set Up…", isDefault: true) { isAgreed = true }
        alert.onClose {
            MainLoop.post { [self] in isAgreed ? turnLockOn(over: parent, then: finish) : finish(false) }
        }
        alert.present()
    }

    func turnLockOn(over parent: Window? = nil, then finish: (@MainActor (_ isOn: Bool) -> Void)? = nil) {
        NewPasswordSheet("Set Up the Lock", explanation: Context.lockWarning, over: parent ?? window) {
            finish?(false)
        } chosen: { [self] password in
            changeLock("Sealing your accounts…", over: parent) { context, progress in
                try context.lock.turnOn(password: password, progress: progress)
                return context.purgeAdvice
            } then: { [self] result in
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
            try context.lock.check(password: password)
            return password
        } then: { [self] password in
            changeLock(
                "Unsealing your accounts…", failing: "Cannot Turn Off the Lock", done: "The lock is off"
            ) {
                try $0.lock.turnOff(password: password, progress: $1)
            }
        }
    }

    func changeLockPassword() {
        PasswordSheet.ask(
            "Change the Password", "Type the present password of the lock.", button: "C_ontinue", self
        ) { password, context in
            try context.unlock(password: password)
            return password
        } then: { [self] old in
            askForNewLockPassword { [self] new in
                changeLock(
                    "Sealing your accounts anew…", failing: "Cannot Change the Password",
                    done: "The lock has its new password, and backups keep theirs"
                ) { try $0.lock.changePassword(from: old, to: new, progress: $1) }
            }
        }
    }

    func mergeLock() {
        PasswordSheet.ask(
            "The Other Password", "Type the password that has sealed them.", button: "_Open", self
        ) {
            try $1.lock.merge(password: $0) { _ in }
        } then: { [toasts] in
            toasts.show("They are under the lock’s password now")
        }
    }

    func askForNewLockPassword(
        _ explanation: Message = Context.lockWarning, then chosen: @escaping @MainActor (String) -> Void
    ) {
        NewPasswordSheet("New Password", explanation: explanation, over: window, chosen: chosen)
    }

    /// Runs a change to the lock behind a sheet with its progress.
    func changeLock<Value: Sendable>(
        _ text: Message, over parent: Window? = nil,
        _ job: @escaping @Sendable (Context, _ progress: (Double) -> Void) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        let sheet = WaitingSheet(
            "The Lock", text, icon: "system-lock-screen-symbolic", over: parent ?? window)
        sheet.show(0)
        model.change { context in
            try job(context) { fraction in MainLoop.post { sheet.show(fraction) } }
        } then: {
            sheet.close()
            finish($0)
        }
    }

    func changeLock(
        _ text: Message, failing heading: Message, done news: Message,
        _ job: @escaping @Sendable (Context, _ progress: (Double) -> Void) throws -> Void
    ) {
        changeLock(text, job) { [self] result in
            do {
                try result.get()
                toasts.show(news)
            } catch { report(heading, error) }
        }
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
