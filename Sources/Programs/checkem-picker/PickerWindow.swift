import Accounts
import Support
import Toolkit

/// A search field over the best matches. It is done at Enter, at Escape, or when the user turns elsewhere.
@MainActor
final class PickerWindow {
    private static let style = """
        .picker { padding: 12px; }
        .picker list { background: none; }
        .picker row { padding: 8px 10px; border-radius: 8px; }
        """

    private let accounts: [AccountNames]
    private let window: Window
    private let field = SearchField(name: "Search Accounts")
    private let list = SelectableList(name: "Accounts")
    private let nothing = Label("No account matches", centred: true).styled("dim-label")
    private var shown: [AccountNames] = []

    init(
        _ application: Application, accounts: [AccountNames],
        done: @escaping @MainActor (AccountNames?) -> Void
    ) {
        self.accounts = accounts
        application.addStyle(Self.style)
        window = Window(of: application, title: "Pick an Account", width: 440, height: 380)
        window.makeFixed(icon: Product.id)
        window.setContent(Line.down(spacing: 10, field, nothing, list.scroller).styled("picker"))
        field.onChange { [unowned self] in update() }
        field.onEnter { [unowned self] in if let index = list.selected { done(shown[index]) } }
        list.onActivate { [unowned self] in done(shown[$0]) }
        field.shortcut("Down") { [list] in list.moveSelection(by: 1) }
        field.shortcut("Up") { [list] in list.moveSelection(by: -1) }
        field.onEscape { done(nil) }
        window.onClose { done(nil) }
        window.onDeactivation { done(nil) }
        update()
        field.focus()
    }

    func present() { window.present() }

    private func update() {
        // More than anybody scrolls through would only slow each key.
        let mostRows = 60
        shown = Array(accounts.ranked(by: field.text).prefix(mostRows))
        nothing.isVisible = shown.isEmpty
        list.show(
            zip(shown, MenuLines(shown).captions).map { account, text in
                let caption = Label(text, .ellipsis).styled("dim-label")
                let heading = Label(account.heading, .ellipsis).styled("heading")
                return (Line.across(spacing: 10, heading, caption), account.title)
            })
    }
}
