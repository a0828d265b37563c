import Formats
import Support
import Toolkit

/// A password, typed twice. It warns of a short one.
@MainActor
final class NewPasswordFields {
    let widget: Widget
    /// Called whenever `password` may have changed.
    var changed: @MainActor () -> Void = {}
    var entered: @MainActor () -> Void = {}
    private let first = EntryRow("Password", isSecret: true)
    private let second = EntryRow("The Same Again", isSecret: true)
    private let note = Label("", .wrap).limited(toCharacters: 30).styled("warning")

    init() {
        widget = Line.down(spacing: 12, RowList([first, second]), note)
        for field in [first, second] { field.onChange { [weak self] in self?.review() } }
        first.onEnter { [weak second] in second?.focus() }
        second.onEnter { [weak self] in self?.entered() }
        review()
    }

    /// The password, once both fields agree.
    var password: String? { first.text.isEmpty || first.text != second.text ? nil : first.text }

    func focus() { first.focus() }

    private func review() {
        let warning: Message? =
            !first.text.hasPrefix(second.text)
            ? "the two passwords differ"
            : first.text.isEmpty ? nil : AegisKey.warning(about: first.text)
        note.text = warning?.sentence ?? ""
        note.isVisible = warning != nil
        changed()
    }
}
