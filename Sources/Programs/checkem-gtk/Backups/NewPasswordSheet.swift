import Formats
import Platform
import Support
import Toolkit

/// Asks twice for a password that is to lock a file, and warns of a short one.
@MainActor
final class NewPasswordSheet {
    private let first = EntryRow("Password", isSecret: true)
    private let second = EntryRow("The Same Again", isSecret: true)
    private let note = Label("", .wrap).limited(toCharacters: 30).styled("warning")
    private let sheet: Sheet
    private var button: Button?
    private var isChosen = false

    @discardableResult
    init(
        _ title: String, explanation: String, over window: Window, cancelled: @escaping MainLoop.Handler = {},
        chosen: @escaping @MainActor (String) -> Void
    ) {
        let content = Line.down(
            spacing: 12, Label(explanation, .wrap).limited(toCharacters: 30), RowList([first, second]), note
        )
        sheet = Sheet(title, over: window, content: content.styled("form"))
        button = sheet.confirm(with: "C_ontinue") { [weak self] in
            guard let self else { return }
            let password = first.text
            isChosen = true
            sheet.close()
            chosen(password)
        }
        for field in [first, second] { field.onChange { [weak self] in self?.review() } }
        sheet.onClose { [weak self] in if self?.isChosen == false { MainLoop.post(cancelled) } }
        first.onEnter { [weak second] in second?.focus() }
        second.onEnter { [weak self] in self?.button?.press() }
        review()
        sheet.present(keeping: self)
        first.focus()
    }

    private func review() {
        let warning =
            !first.text.hasPrefix(second.text)
            ? "the two passwords differ" : first.text.isEmpty ? nil : AegisKey.warning(about: first.text)
        note.text = warning.map { Failure($0).sentences } ?? ""
        note.isVisible = warning != nil
        button?.isSensitive = !first.text.isEmpty && first.text == second.text
    }
}
