import Support
import Toolkit

/// Asks for a file's password, and stays up until it is told how that went.
@MainActor
final class PasswordSheet {
    private enum State { case asking, trying, closed }

    private let field = EntryRow("Password", isSecret: true)
    private let message: Label
    private let content: Line
    private let sheet: Sheet
    private let answered: @MainActor (String?) -> Void
    private var state = State.asking

    /// `answered` gets nil if the user cancels.
    init(for name: String, over window: Window, answered: @escaping @MainActor (String?) -> Void) {
        self.answered = answered
        message = Label("\(name) needs its password.", .wrap).limited(toCharacters: 30)
        content = Line.down(spacing: 12, message, RowList([field])).styled("form")
        sheet = Sheet("Open Backup", over: window, content: content)
        let button = sheet.confirm(with: "_Open") { [weak self] in
            guard let self, state == .asking else { return }
            show("Decrypting…", in: .trying)
            self.answered(field.text)
        }
        field.onEnter { [weak button] in button?.press() }

        sheet.onClose { [weak self] in
            let wasAsking = self?.state == .asking
            self?.state = .closed
            if wasAsking { self?.answered(nil) }
        }

        sheet.present(keeping: button)
        field.focus()
    }

    func refuse(_ failure: Failure) {
        // The user did not wait for the verdict.
        guard state != .closed else { return answered(nil) }
        show(failure.sentences, in: .asking)
        field.focus()
    }

    func close() {
        guard state != .closed else { return }
        state = .closed
        sheet.close()
    }

    private func show(_ text: String, in state: State) {
        self.state = state
        message.text = text
        message.setStyle("error", state == .asking)
        content.isSensitive = state == .asking
    }
}
