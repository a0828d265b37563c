import Context
import Platform
import Support
import Toolkit

/// Asks for a password, and stays up until it is told how that went.
@MainActor
final class PasswordSheet {
    private enum State { case asking, trying, closed }

    private let field = EntryRow("Password", isSecret: true)
    private let message: Label
    private let content: Line
    let sheet: Sheet
    private let answered: @MainActor (String?) -> Void
    private var state = State.asking
    /// The buttons that appear once a failure has their remedy.
    private var offers: [(remedy: Remedy, button: Button)] = []

    /// `answered` gets nil if the user cancels.
    init(
        _ title: Message, _ text: Message, button label: Message, over window: Window,
        answered: @escaping @MainActor (String?) -> Void
    ) {
        self.answered = answered
        message = Label(text, .wrap).limited(toCharacters: 30)
        content = Line.down(spacing: 12, message, RowList([field])).styled("form")
        sheet = Sheet(title, over: window, content: content)
        let button = sheet.confirm(with: label) { [weak self] in
            guard let self, state == .asking else { return }
            show("Checking…", in: .trying)
            self.answered(field.text)
            field.text = ""
        }
        field.onEnter { [weak button] in button?.press() }
        sheet.hasUnsavedInput = { false }

        sheet.onClose { [weak self] in
            let wasAsking = self?.state == .asking
            self?.state = .closed
            if wasAsking { self?.answered(nil) }
        }

        sheet.present(keeping: button)
        field.focus()
    }

    /// Asks until `job` succeeds with the password, or the user cancels.
    @discardableResult
    static func ask<Value: Sendable>(
        _ title: Message, _ text: Message, button: Message, _ ui: WindowContext, over parent: Window? = nil,
        cancelled: @escaping MainLoop.Handler = {},
        job: @escaping @Sendable (_ password: String, Context) throws -> Value,
        then succeeded: @escaping @MainActor (Value) -> Void
    ) -> PasswordSheet {
        var sheet: PasswordSheet?
        let made = PasswordSheet(title, text, button: button, over: parent ?? ui.window) { password in
            guard let password else {
                sheet = nil
                return MainLoop.post(cancelled)
            }
            ui.perform(over: sheet?.sheet) {
                try job(password, $0)
            } then: { result in
                switch result {
                case .failure(let error): sheet?.refuse(Failure(error))
                case .success(let value):
                    sheet.take()?.close()
                    succeeded(value)
                }
            }
        }
        sheet = made
        return made
    }

    /// Adds another way on, which cancels this sheet. With a `remedy`, it appears only after a failure that has it.
    func offer(_ label: Message, after remedy: Remedy? = nil, action: @escaping MainLoop.Handler) {
        let button = Button(label, action: sheet.leaving(for: action)).styled("flat").aligned(x: .center)
        button.isVisible = remedy == nil
        content.append(button)
        if let remedy { offers.append((remedy, button)) }
    }

    func refuse(_ failure: Failure) {
        // If the sheet was closed while the password was checked, that counts as cancelling.
        guard state != .closed else { return answered(nil) }
        show(failure.sentences, in: .asking)
        for (remedy, button) in offers where remedy == failure.remedy { button.isVisible = true }
        field.focus()
    }

    func close() {
        guard state != .closed else { return }
        state = .closed
        sheet.close()
    }

    private func show(_ text: Message, in state: State) {
        self.state = state
        message.text = text
        message.setStyle("error", state == .asking)
        content.isSensitive = state == .asking
    }
}
