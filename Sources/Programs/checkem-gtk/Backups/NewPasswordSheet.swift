import Platform
import Support
import Toolkit

/// Asks for a password that is to be set.
@MainActor
final class NewPasswordSheet {
    private let fields = NewPasswordFields()
    private var isChosen = false

    @discardableResult
    init(
        _ title: Message, explanation: Message, over window: Window,
        cancelled: @escaping MainLoop.Handler = {},
        chosen: @escaping @MainActor (String) -> Void
    ) {
        let content = Line.down(
            spacing: 12, Label(explanation, .wrap).limited(toCharacters: 30), fields.widget)
        let sheet = Sheet(title, over: window, content: content.styled("form"))
        let button = sheet.confirm(with: "C_ontinue") { [weak self, weak sheet] in
            guard let password = self?.fields.password else { return }
            self?.isChosen = true
            sheet?.close()
            chosen(password)
        }
        button.isSensitive = false
        sheet.hasUnsavedInput = { false }
        fields.changed = { [weak fields] in button.isSensitive = fields?.password != nil }
        fields.entered = button.press
        sheet.onClose { [weak self] in if self?.isChosen == false { MainLoop.post(cancelled) } }
        sheet.present(keeping: self)
        fields.focus()
    }
}
