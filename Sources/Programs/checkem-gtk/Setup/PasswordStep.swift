import Access
import Backups
import Context
import Folders
import Platform
import Support
import Toolkit

@MainActor
final class PasswordStep: SetupPage {
    let explanation: Message
    var content: Widget { form }
    private let ui: WindowContext
    private let form = Line.down(spacing: 18)
    private let fields = NewPasswordFields()
    private let lock = Switch(name: "Lock") { _ in }
    /// Nil until a folder has been found or chosen.
    private var folder: String?
    private let place: ActionRow
    private var button: Button?

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        self.ui = ui
        // Backups are on after a recovery, and whenever this page is opened again.
        let areBackupsOn = ui.model.backupStatus.folder != nil
        explanation =
            areBackupsOn
            ? "Backups are on already, and you can leave them as they are. A password here is for the next ones. It is not stored, and a forgotten one is final."
            : "Every change is followed by an encrypted backup. Its password is not stored, and a forgotten one is final."
        let choose = Slot().aligned(y: .center)
        place = ActionRow("Folder", subtitle: "Looking for one that is synced…", end: choose)
        choose.show(
            Button("C_hoose…") { [weak self] in
                ui.window.chooseFolder(title: "Choose a Folder for Backups") { [weak self] in
                    ui.chosenBackupFolder = $0
                    self?.findFolder()
                }
            })
        lock.isOn = ui.model.isInClear
        let locking = ActionRow(
            "Lock with It Too", subtitle: "Ask for it again whenever you have been away", end: lock)
        let label: Message = areBackupsOn ? "_Use This Password" : "_Turn On Backups"
        let button = pill(label) { [weak self] in self?.protect(then: next) }.styled("suggested-action")
        button.isSensitive = false
        self.button = button
        fields.changed = { [weak self] in self?.review() }
        fields.entered = button.press
        form.replaceChildren(with: [
            fields.widget, RowList([place] + (ui.model.lock == .off ? [locking] : [])), button,
        ])
        findFolder()
    }

    func begin() { fields.focus() }

    private func review() { button?.isSensitive = fields.password != nil && folder != nil }

    /// Shows the folder that the user has chosen, or else the best that can be found, and whether it leaves this disk.
    private func findFolder() {
        let chosen = ui.chosenBackupFolder
        ui.look { context in
            try chosen.map { FolderSuggestion(folder: $0, place: try context.folders.place(of: $0)) }
                ?? context.suggestedBackupFolder()
        } then: { [weak self] result in
            guard let self, chosen == ui.chosenBackupFolder else { return }
            do {
                let found = try result.get()
                folder = found.folder
                place.setSubtitle(
                    [.verbatim(Paths.abbreviated(found.folder)), found.place.explanation].lines)
            } catch {
                folder = nil
                place.setSubtitle(Failure(error).sentences)
            }
            review()
        }
    }

    private func protect(then next: @escaping MainLoop.Handler) {
        guard let password = fields.password, let folder else { return }
        form.isSensitive = false
        let sheet =
            lock.isOn
            ? WaitingSheet(
                "The Lock", "Sealing your accounts…", icon: "system-lock-screen-symbolic", over: ui.window)
            : nil
        ui.perform { [isLocking = lock.isOn] in
            try $0.protect(password: password, folder: folder, locking: isLocking) { fraction in
                MainLoop.post { sheet?.show(fraction) }
            }
            return isLocking ? $0.purgeAdvice : nil
        } then: { [self] result in
            sheet?.close()
            form.isSensitive = true
            do {
                if let hint = try result.get() { ui.report("The Lock Is On", Failure(saying: hint)) }
                ui.chosenBackupFolder = nil
                ui.toasts.show(lock.isOn ? "Backups and the lock are on" : "Backups are on")
                next()
            } catch {
                ui.report("Cannot Turn On Backups", error)
            }
        }
    }
}
