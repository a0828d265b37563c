import Gets
import OpenVault
import Platform
import Support
import Toolkit

/// Counts the GETs that can still be claimed, and claims them.
@MainActor
final class MissedRow {
    let widget: Line
    private let label = Label("", .wrap).styled("heading").expanding(x: true)
    private let ui: WindowContext
    private var gets: [MissedGet] = []

    init(_ ui: WindowContext) {
        self.ui = ui
        widget = Line.across(spacing: 12, Image(icon: "starred-symbolic").styled("star"), label).styled(
            "card", "missed")
        widget.append(
            Button("_Catch") { [unowned self] in claim() }.styled("suggested-action").aligned(
                y: .center))
        ui.model.observe([.missed]) { [unowned self] in read() }
        read()
    }

    func show(at now: Int) {
        let count = gets.count { $0.isClaimable(at: now) }
        widget.isVisible = count > 0
        label.text =
            Message("{count} GET is waiting", plural: "{count} GETs are waiting", ["count": count])
    }

    private func read() {
        // The daemon logs a damaged file, and sets it aside.
        gets = (try? MissedFile(ui.model.locations).claimable(at: WallClock.now)) ?? []
        show(at: WallClock.now)
    }

    private func claim() {
        ui.change(failing: "Cannot Catch Them") {
            try $0.claimMissed()
        } then: { [ui] in
            ui.tell(of: $0.best, after: $0.isEmpty ? "Nothing is left to catch" : $0.tally)
        }
    }
}
