import Config
import DaemonClient
import Platform
import Support
import Toolkit

@MainActor
final class PopupsStep: SetupPage {
    let explanation: Message =
        "When a code is a great number, like 777777 or 314159, a popup tells you. None comes while your screen is shared."
    let content: Widget
    private let button: Button

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        let choices = PopupChoice.all(for: ui.model.accounts, under: ui.model.config)
        var chosen = choices.firstIndex { $0.isInEffect(in: ui.model.config.notify) } ?? 0
        let rows = radioRows(
            choices.map { ($0.label, $0.load?.detailedEstimate.capitalised ?? "") }, chosen: chosen
        ) { chosen = $0 }
        button = pill("_Use This") {
            ui.changeNotify(choices[chosen].apply)
            ui.work(failing: "The Service Is Still Off", { try ServiceUnit.enable() }, then: next)
        }.styled("suggested-action")
        content = Line.down(spacing: 18, rows, button)
    }

    func begin() { button.focus() }
}
