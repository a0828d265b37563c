import Platform
import Support
import Toolkit

/// One line that names the worst problem, and leads to them all.
@MainActor
final class ProblemBanner {
    /// How often to look at the clock, since nothing announces that it has been synchronised.
    private static let lookAgainMilliseconds = 30_000
    private let ui: WindowContext
    private lazy var banner = Banner(Button("Re_view") { [unowned self] in showAll() })
    private var nextLook: Subscription?

    init(_ ui: WindowContext) {
        self.ui = ui
        ui.notices.show(banner.widget)
        ui.model.observe([.accounts, .catches, .config, .jobs, .service, .lock, .visibility]) {
            [unowned self] in update()
        }
    }

    private func update() {
        nextLook = nil
        guard ui.model.isVisible else { return }
        let problems = ui.problems
        banner.show(
            problems.first.map {
                guard problems.count > 1 else { return $0.title }
                return Message(
                    "{problem}. There is {count} other problem.",
                    plural: "{problem}. There are {count} other problems.",
                    ["problem": $0.title, "count": problems.count - 1]
                )
            })
        guard WallClock.isSynchronised == false else { return }
        nextLook = MainLoop.after(milliseconds: Self.lookAgainMilliseconds) { [unowned self] in update() }
    }

    private func showAll() {
        let content = Line.down(spacing: 12).styled("column")
        let sheet = Sheet("Needs Attention", over: ui.window, content: Scroller(content, fitting: 560))
        for problem in ui.problems {
            let buttons = Line.across(spacing: 6).aligned(x: .end)
            for (label, action) in problem.fixes {
                buttons.append(Button(label, action: sheet.leaving(for: action)))
            }
            let detail = Label(problem.detail, .wrap).limited(toCharacters: 30).styled("dim-label")
            content.append(
                Line.down(spacing: 6, Label(problem.title, .wrap).styled("heading"), detail, buttons).styled(
                    "card", "problem"))
        }
        sheet.present()
    }
}
