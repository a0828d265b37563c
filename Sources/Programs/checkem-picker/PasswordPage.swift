import Identity
import Support
import Toolkit

/// Asks for the lock's password. The user can go on typing while one is checked.
@MainActor
final class PasswordPage {
    let widget: Widget
    private let field = EntryRow("Password", isSecret: true)
    private let message = Label("", .wrap, centred: true)
    private let submit: @MainActor (String) -> Void
    private var isChecking = false
    /// The lines that were entered during a check. They are further tries, or a query if the password was right.
    private var typedAhead: [String] = []

    init(submit: @escaping @MainActor (String) -> Void, cancel: @escaping @MainActor () -> Void) {
        self.submit = submit
        let buttons = Line.across(
            spacing: 12, Button("_Cancel", action: cancel).expanding(x: true))
        widget = Line.down(
            spacing: 14, Image(icon: "system-lock-screen-symbolic", size: 56).styled("dim-label"),
            Label(Message("{app} Is Locked", ["app": Product.name]), centred: true).styled("title-2"),
            message, RowList([field]), buttons
        ).styled("notice").aligned(y: .center).expanding(y: true)
        buttons.append(
            Button("_Unlock") { [unowned self] in enter() }.styled("suggested-action")
                .expanding(x: true))
        field.onEnter { [unowned self] in enter() }
    }

    func ask(isRetry: Bool) {
        isChecking = false
        message.text =
            (isRetry ? Message("The password is wrong. Try again.") : "Type the password of the lock.")
        message.setStyle("error", isRetry)
        // Taking the focus again would select what has been typed ahead, and the next key would replace it.
        if !isRetry { field.focus() }
        checkNext()
    }

    /// Returns the last thing that was typed after the right password, and forgets it all.
    func takeTypedAhead() -> (text: String, isEntered: Bool) {
        defer {
            field.text = ""
            typedAhead = []
        }
        return field.text.isEmpty ? (typedAhead.last ?? "", !typedAhead.isEmpty) : (field.text, false)
    }

    private func enter() {
        if !field.text.isEmpty { typedAhead.append(field.text) }
        field.text = ""
        checkNext()
    }

    private func checkNext() {
        guard !isChecking, !typedAhead.isEmpty else { return }
        isChecking = true
        message.text = "Checking…"
        message.setStyle("error", false)
        submit(typedAhead.removeFirst())
    }
}
