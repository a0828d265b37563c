import Backups
import Support
import Toolkit

/// Asks twice for a password that is to lock a file, and warns of a short one.
@MainActor
final class NewPasswordSheet {
    private let first = EntryRow("Password", isSecret: true)
    private let second = EntryRow("The Same Again", isSecret: true)
    private let remark = Label("", .wrap).limited(toCharacters: 30).styled("warning")
    private let sheet: Sheet

    @discardableResult
    init(
        _ title: String, explanation: String, over window: Window,
        chosen: @escaping @MainActor (String) -> Void
    ) {
        let content = Line.down(
            spacing: 12, Label(explanation, .wrap).limited(toCharacters: 30), RowList([first, second]), remark
        )
        sheet = Sheet(title, over: window, content: content.styled("form"))
        let button = sheet.confirm(with: "C_ontinue") { [weak self] in
            guard let self else { return }
            let password = first.text
            sheet.close()
            chosen(password)
        }
        let review: @MainActor () -> Void = { [weak self, weak button] in
            button?.isSensitive = self?.review() ?? false
        }
        for field in [first, second] { field.onChange(review) }
        first.onEnter { [weak second] in second?.focus() }
        second.onEnter { [weak button] in button?.press() }
        review()
        sheet.present(keeping: self)
        first.focus()
    }

    /// Says what is amiss, and returns whether the password will do.
    private func review() -> Bool {
        let doubt =
            !first.text.hasPrefix(second.text)
            ? "the two passwords differ" : first.text.isEmpty ? nil : AegisKey.warning(about: first.text)
        remark.text = doubt.map { Failure($0).sentences } ?? ""
        remark.isVisible = doubt != nil
        return !first.text.isEmpty && first.text == second.text
    }
}
