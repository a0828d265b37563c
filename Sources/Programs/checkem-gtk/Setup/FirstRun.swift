import Access
import Context
import Identity
import Platform
import Support
import Toolkit

/// What one step of the first run shows.
@MainActor
protocol SetupPage: AnyObject {
    var explanation: Message { get }
    var content: Widget { get }
    /// Called when the step is on screen, and may take the focus.
    func begin()
    func end()
}

extension SetupPage {
    func end() {}
}

/// Leads a new user through the steps, and shows any one of them again when asked.
@MainActor
final class FirstRun {
    /// Nil while the window has its usual pages.
    private(set) var page: Widget?
    var changed: MainLoop.Handler = {}
    private let ui: WindowContext
    private let adding: Adding
    private let progress: SetupProgress
    /// The steps to show: all of them, or the one that the user asked for.
    private var steps: [SetupStep] = []
    private var current: (any SetupPage)?
    private var isDecided = false

    init(_ ui: WindowContext, adding: Adding) {
        self.ui = ui
        self.adding = adding
        progress = SetupProgress(ui.model.locations)
        ui.model.observe([.accounts]) { [unowned self] in startIfDue() }
    }

    func show(_ step: SetupStep) {
        steps = [step]
        go(to: 0)
    }

    private func startIfDue() {
        let keyring = ui.model.keyring
        let isAbsent = keyring == .unavailable(.absent)
        guard !isDecided, keyring.value != nil || isAbsent else { return }
        isDecided = true
        // Somebody who has lost every account is not new here.
        let isNew = ui.model.accounts.isEmpty && (try? ui.model.context.accountsLastSeen()) == 0
        guard let first = progress.remaining?.first ?? (isNew && progress.remaining == nil ? .accounts : nil)
        else { return }
        steps = SetupStep.allCases
        go(to: steps.firstIndex(of: first) ?? 0)
    }

    private func go(to index: Int) {
        current?.end()
        current = nil
        page = nil
        if steps.count > 1 {
            do { try progress.record(remaining: Array(steps[index...])) } catch { ui.model.warn(error) }
        }
        if index < steps.count { page = layOut(steps[index], at: index) }
        changed()
        current?.begin()
    }

    private func layOut(_ step: SetupStep, at index: Int) -> Widget {
        // A page is taken down only once its own handler has returned.
        let next: MainLoop.Handler = { [unowned self] in MainLoop.post { self.go(to: index + 1) } }
        let shown = makePage(step, next: next)
        current = shown
        let picture =
            step == .accounts && ui.application.hasIcon(Product.id)
            ? Image(icon: Product.id, size: 96).styled("icon-dropshadow")
            : Image(icon: step.icon, size: 64).styled("accent")
        let body = Line.down(
            spacing: 12,
            picture,
            Label(step.title, .wrap, centred: true).styled("title-1"),
            Label(shown.explanation, .wrap, centred: true), shown.content.styled("setup-content"))
        let back = Button("_Back") { [unowned self] in
            MainLoop.post { self.go(to: self.steps.count == 1 ? 1 : index - 1) }
        }
        let bar = Line.across(back.styled("flat")).styled("setup-bar")
        if steps.count > 1 {
            back.isSensitive = index > 0
            bar.append(
                Label(
                    Message("{number} of {total}", ["number": index + 1, "total": steps.count]), centred: true
                ).styled("dim-label").expanding(x: true))
            bar.append(Button("S_kip", action: next).styled("flat"))
        }
        return Line.down(Scroller(Clamp(body.styled("column").aligned(y: .center), width: 440)), bar)
    }

    private func makePage(_ step: SetupStep, next: @escaping MainLoop.Handler) -> any SetupPage {
        switch step {
        case .accounts: AccountsStep(ui, adding: adding, next: next)
        case .password: PasswordStep(ui, next: next)
        case .recovery: RecoveryStep(ui, next: next)
        case .popups: PopupsStep(ui, next: next)
        case .hotkey: HotkeyStep(ui, next: next)
        case .browser: BrowserStep(ui, next: next)
        case .practice: PracticeStep(ui, next: next)
        }
    }
}

extension SetupStep {
    var icon: String {
        switch self {
        case .accounts: "list-add-symbolic"
        case .password: "channel-secure-symbolic"
        case .recovery: "dialog-password-symbolic"
        case .popups: "preferences-system-notifications-symbolic"
        case .hotkey: "input-keyboard-symbolic"
        case .browser: "web-browser-symbolic"
        case .practice: "starred-symbolic"
        }
    }
}
