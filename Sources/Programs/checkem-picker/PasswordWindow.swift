import Support
import Toolkit

/// Asks for the lock's password, for a command that has no terminal.
@MainActor
final class PasswordWindow {
    private let window: Window
    private let field = EntryRow("Password", isSecret: true)

    /// `done` gets nil if the user backs out.
    init(_ application: Application, message: String, done: @escaping @MainActor (String?) -> Void) {
        application.addStyle(".unlock { padding: 24px; }")
        window = Window(of: application, title: "Unlock \(Product.name)", width: 380, height: -1)
        window.makeFixed(icon: Product.id)
        let submit: @MainActor () -> Void = { [field] in done(field.text) }
        let buttons = Line.across(
            spacing: 12, Button("_Cancel") { done(nil) }.expanding(x: true),
            Button("_Unlock", action: submit).styled("suggested-action").expanding(x: true))
        window.setContent(
            Line.down(
                spacing: 14, Image(icon: "system-lock-screen-symbolic", size: 56).styled("dim-label"),
                Label("\(Product.name) Is Locked", centred: true).styled("title-2"),
                Label(message, .wrap, centred: true),
                RowList([field]), buttons
            ).styled("unlock"))
        field.onEnter(submit)
        window.shortcut("Escape") { done(nil) }
        window.onClose { done(nil) }
    }

    func present() {
        window.present()
        field.focus()
    }
}
