import Desktop
import Platform
import Support
import Toolkit

@MainActor
final class HotkeyStep: SetupPage {
    let explanation: Message = "Press it at any login page, type a few letters, and Enter copies the code."
    let content: Widget
    private let button: Button

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        let keys = Hotkey.free
        guard !keys.isEmpty else {
            button = pill("_Continue", action: next).styled("suggested-action")
            let advice = ActionRow(
                "Bind “checkem pick” to a key",
                subtitle: (Hotkey.canBeSet
                    ? Message("The usual keys are taken. Choose another in the desktop’s settings.")
                    : "This desktop sets keys only in its own settings."))
            content = Line.down(spacing: 18, RowList([advice]), button)
            return
        }
        // If the desktop cannot be asked, setting the key says why.
        let current = try? Hotkey.current()
        var chosen = keys.firstIndex { $0 == current } ?? 0
        let rows = radioRows(
            keys.map { (.verbatim($0.rawValue), $0 == current ? "Opens the picker now" : "") }, chosen: chosen
        ) { chosen = $0 }
        button = pill("Se_t the Key") {
            let key = keys[chosen]
            ui.work(failing: "Cannot Set the Key") {
                try key.set()
            } then: {
                ui.toasts.show(Message("{key} opens the picker", ["key": key.rawValue]))
                next()
            }
        }.styled("suggested-action")
        content = Line.down(spacing: 18, rows, button)
    }

    func begin() { button.focus() }
}
