import Browsers
import Desktop
import Platform
import Support
import Toolkit

@MainActor
final class BrowserStep: SetupPage {
    let explanation: Message =
        "Alt+Shift+O fills a code on its own site, and refuses a site that only looks like it. The extension sees a page only when you press that."
    private let ui: WindowContext
    private let setup: BrowserSetup
    private let next: MainLoop.Handler
    private let column = Line.down(spacing: 18)
    private var button: Button?

    var content: Widget { column }

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        self.ui = ui
        self.next = next
        setup = BrowserSetup(ui.model.locations)
        show()
    }

    func begin() { button?.focus() }

    private func show() {
        // A state that cannot be read is mended by installing, or that says why.
        let states = Browser.found.map { (name: $0.name, state: (try? setup.state(of: $0)) ?? .notSetUp) }
        let rows = states.isEmpty ? [ActionRow("No browser was found")] : states.map(row)
        let button =
            states.contains { $0.state == .notSetUp }
            ? pill("_Install the Extension") { [weak self, setup] in self?.work(setup.install) }
            : pill("_Continue", action: next)
        column.replaceChildren(with: [RowList(rows), button.styled("suggested-action")])
        self.button = button
    }

    private func row(_ name: String, _ state: BrowserSetup.State) -> Widget {
        guard case .needsRoot(let command) = state else {
            return ActionRow(
                .verbatim(name), subtitle: state.explanation,
                end: state == .ready ? Image(icon: "object-select-symbolic") : nil)
        }
        return buttonRow(.verbatim(name), state.explanation, button: "_Add…") { [weak self] in
            self?.addAsRoot(command)
        }
    }

    private func work(_ job: @escaping @Sendable () throws -> Void) {
        ui.work(failing: "Cannot Install the Extension", job) { [weak self] in self?.refresh() }
    }

    private func addAsRoot(_ command: [String]) {
        inBackground {
            try Administrator.run(command)
        } then: { [weak self] result in
            guard let self else { return }
            guard case .failure = result else { return refresh() }
            commandAlert(
                "The Extension Is Not Added Yet", "An administrator can add it with this command.", command,
                ui
            ).present()
        }
    }

    private func refresh() {
        show()
        begin()
    }
}
