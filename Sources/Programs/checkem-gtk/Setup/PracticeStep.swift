import Announcing
import Gets
import OpenVault
import Platform
import Schedule
import Support
import Toolkit

@MainActor
final class PracticeStep: SetupPage {
    let explanation: Message =
        "Here comes one from a throw-away key. Click its popup while it lasts, as you will with your own."
    var content: Widget { stage }
    private let stage = Slot()
    private let ui: WindowContext
    private let next: MainLoop.Handler
    private var practice: PracticeGet?

    init(_ ui: WindowContext, next: @escaping MainLoop.Handler) {
        self.ui = ui
        self.next = next
    }

    func begin() {
        show("••• •••", "Wait for it…", button: nil)
        do {
            practice = try PracticeGet(
                kinds: PracticeGet.firstKinds, accountName: PracticeGet.accountName.localized,
                ui.model.locations
            ) { [weak self] in
                self?.take($0)
            }
        } catch {
            ui.report("Cannot Find a GET", error)
        }
    }

    func end() { practice.take()?.end() }

    private func take(_ event: PracticeGet.Event) {
        guard practice != nil else { return }
        switch event {
        case .live(let popup):
            guard let get = popup.catchable else { return }
            show(
                get.code, get.kind.headline,
                button: pill("_Catch It") { [weak self] in self?.collect(get) })
        case .clicked(let get): collect(get)
        case .expired:
            end()
            show(
                "••• •••", "That one got away.", button: pill("_Try Another") { [weak self] in self?.begin() }
            )
        case .closed: break
        }
    }

    private func collect(_ get: KeylessGet) {
        end()
        ui.change(failing: "Cannot Collect It") {
            try $0.collect(practice: get)
        } then: { [self] reward in
            show(get.code, ["Caught!", reward?.title].present.paragraph, button: pill("_Done", action: next))
        }
    }

    private func show(_ digits: String, _ words: Message, button: Button?) {
        let card = Line.down(
            spacing: 6, Label(.verbatim(digits), centred: true).styled("practice-code", "numeric"),
            Label(words, .wrap, centred: true).styled("heading"))
        let slot = Slot().styled("practice-button")
        slot.show(button?.styled("suggested-action"))
        stage.show(Line.down(spacing: 18, card.styled("overview"), slot))
        button?.focus()
    }
}
