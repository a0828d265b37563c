import Access
import Backups
import Context
import Platform
import Support
import Toolkit

@MainActor
final class PasswordStep: SetupPage {
    let explanation: String
    var content: Widget { form }
    private let ui: WindowContext
    private let form = Line.down(spacing: 18)
    private let fields = NewPasswordFields()
    private let lock = Switch(name: "Lock") { _ in }
    private var folder: String
    private var place: ActionRow?

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        self.ui = ui
        // Backups are on after a recovery, and whenever this page is opened again.
        let areBackupsOn = ui.model.backupStatus.folder != nil
        explanation =
            areBackupsOn
            ? "Backups are on already, and you can leave them as they are. A password here is for the next ones. It is not stored, and a forgotten one is final."
            : "Every change is followed by an encrypted backup, best in a synced folder. Its password is not stored, and a forgotten one is final."
        folder = ui.model.backupStatus.folder ?? AutomaticBackup.suggestedFolder
        let choose = Slot().aligned(y: .center)
        let place = ActionRow("Folder", subtitle: Paths.abbreviated(folder), end: choose)
        choose.show(
            Button("C_hoose…") { [weak self] in
                ui.window.chooseFolder(title: "Choose a Folder for Backups") { [weak self] in
                    self?.folder = $0
                    self?.place?.setSubtitle(Paths.abbreviated($0))
                }
            })
        self.place = place
        lock.isOn = ui.model.isInClear
        let locking = ActionRow(
            "Lock with It Too", subtitle: "Ask for it again whenever you have been away", end: lock)
        let label = areBackupsOn ? "_Use This Password" : "_Turn On Backups"
        let button = pill(label) { [weak self] in self?.protect(then: next) }.styled("suggested-action")
        button.isSensitive = false
        fields.changed = { [weak fields] in button.isSensitive = fields?.password != nil }
        fields.entered = button.press
        form.replaceChildren(with: [
            fields.widget, RowList([place] + (ui.model.lock == .off ? [locking] : [])), button,
        ])
    }

    func begin() { fields.focus() }

    private func protect(then next: @escaping MainLoop.Handler) {
        guard let password = fields.password else { return }
        form.isSensitive = false
        let sheet =
            lock.isOn
            ? WaitingSheet(
                "The Lock", "Sealing your accounts…", icon: "system-lock-screen-symbolic", over: ui.window)
            : nil
        ui.perform { [folder, isLocking = lock.isOn] in
            try $0.protect(password: password, folder: folder, locking: isLocking) { fraction in
                MainLoop.post { sheet?.show(fraction) }
            }
            return isLocking ? $0.purgeAdvice : nil
        } then: { [self] result in
            sheet?.close()
            form.isSensitive = true
            do {
                if let hint = try result.get() { ui.report("The Lock Is On", Failure(saying: hint)) }
                ui.toasts.show(lock.isOn ? "Backups and the lock are on" : "Backups are on")
                next()
            } catch {
                ui.report("Cannot Turn On Backups", error)
            }
        }
    }
}
