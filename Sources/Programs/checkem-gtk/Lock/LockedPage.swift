import Backups
import Identity
import Support
import Toolkit

/// What the window shows while the lock is closed.
@MainActor
final class LockedPage {
    private(set) lazy var widget = StatusPage(
        icon: "system-lock-screen-symbolic", title: Message("{app} Is Locked", ["app": Product.name]),
        description: "Unlock to see your codes, and to hear of every GET.", Clamp(form, width: 320))

    private let ui: WindowContext
    private let field = EntryRow("Password", isSecret: true)
    private let complaint = Label("", .wrap, centred: true).styled("error")
    private lazy var recover = pill("_Recover…", action: ui.recover)
    private lazy var form = Line.down(
        spacing: 14, RowList([field]), complaint,
        pill("_Unlock") { [unowned self] in unlock() }.styled("suggested-action"),
        recover,
        Button("_Forgot the Password?", action: ui.showWaysBack).styled("flat", "dim-label").aligned(
            x: .center)
    )

    init(_ ui: WindowContext) {
        self.ui = ui
        complaint.isVisible = false
        recover.isVisible = false
        field.onEnter { [unowned self] in unlock() }
        widget.onMapped { [unowned self] in if $0 { field.focus() } }
    }

    private func unlock() {
        let password = field.text
        field.text = ""
        form.isSensitive = false
        ui.model.change {
            try $0.unlock(password: password)
        } then: { [self] result in
            form.isSensitive = true
            complaint.isVisible = false
            guard case .failure(let error) = result else { return }
            complaint.text = Failure(error).sentences
            recover.isVisible = Failure(error).remedy == .replaceLock
            complaint.isVisible = true
            field.focus()
        }
    }
}
