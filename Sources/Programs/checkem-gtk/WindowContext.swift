import Access
import Config
import Context
import DaemonClient
import Gets
import Identity
import Names
import OpenVault
import Platform
import Support
import Toolkit

/// What every page needs: the model, the window, and ways to tell the user things.
@MainActor
final class WindowContext {
    enum Page: String { case codes, gets, collection }

    let application: Application
    let model: Model
    let window: Window
    let header = HeaderBar()
    /// The banner's place, above every page.
    let notices = Slot()
    let pages: Pages
    let toasts: Toasts
    /// Holds the pages, or what takes the whole window in their place.
    let stage = Slot()
    var arePagesShown = true
    /// The folder that the user has chosen in the first run, which outlasts going back.
    var chosenBackupFolder: String?
    /// Opens one step of the first run.
    var showSetup: @MainActor (SetupStep) -> Void = { _ in }
    /// Brings an account into view.
    var reveal: @MainActor (AccountInfo) -> Void = { _ in }
    /// Called just before a failure is shown.
    var willReport: MainLoop.Handler = {}

    init(_ application: Application, model: Model) {
        self.application = application
        self.model = model
        window = Window(of: application, title: .verbatim(Product.name), width: 460, height: 720)
        pages = Pages(title: .verbatim(Product.name), in: header)
        stage.show(pages)
        toasts = Toasts(over: stage)
        window.setContent(Line.down(header, notices, toasts, pages.bottomBar))
        model.warn = { [unowned self] in report("Worth a Check", $0) }
    }

    /// Whether large text leaves too little room for things to stand side by side.
    var isCramped: Bool { window.widthForText < 340 }

    /// An account's title, shortened for a toast. The middle is cut, since the end often tells namesakes apart.
    func toastTitle(of account: AccountInfo) -> Message {
        let pixelsForTheRest = 170.0
        let pixelsToALetter = 9.5
        let half = max(6, Int((window.widthForText - pixelsForTheRest) / pixelsToALetter) / 2)
        let title = account.title
        return title.count <= 2 * half
            ? account.label : .verbatim(title.prefix(half) + "…" + title.suffix(half - 1))
    }

    func go(to page: Page) { pages.current = page.rawValue }

    func report(_ heading: Message, _ error: any Error) {
        guard !(error is Cancelled) else { return }
        willReport()
        Alert(heading, Failure(error).sentences, over: window, dismiss: "_Close").present()
    }

    /// Calls `update` when a topic has changed and `widget` is on screen, be it now or later. While the lock is closed it
    /// does not wait, so that no page keeps what it has drawn.
    func follow(_ topics: Set<Model.Topic>, in widget: Widget, _ update: @escaping MainLoop.Handler) {
        var isMapped = false
        var isStale = true
        func catchUp() {
            guard isStale, isMapped || model.lock == .closed else { return }
            isStale = false
            update()
        }
        model.observe(topics) {
            isStale = true
            catchUp()
        }
        widget.onMapped {
            isMapped = $0
            catchUp()
        }
    }

    /// For a dialog that shows what a shared screen is refused.
    func closeWhenShared(_ dialog: Window) {
        // Nothing else keeps an alert's value, and the observer lasts only as long as that.
        var kept: Window? = dialog
        dialog.onClose { MainLoop.post { _ = kept.take() } }
        model.observe([.sharing], for: dialog) { [unowned self] in
            if model.isShared { kept?.close() }
        }
    }

    /// Changes the keyring, and reports a failure under `heading`.
    func change<Value: Sendable>(
        failing heading: Message, _ job: @escaping @Sendable (Context) throws -> Value,
        then succeeded: @escaping @MainActor (Value) -> Void = { _ in }
    ) {
        perform(job, then: outcome(failing: heading, succeeded))
    }

    /// Runs a long workflow behind a sheet with its progress.
    func change<Value: Sendable>(
        failing heading: Message, waiting: (title: Message, text: Message),
        _ job: @escaping @Sendable (Context, _ progress: (Double) -> Void) throws -> Value,
        then succeeded: @escaping @MainActor (Value) -> Void
    ) {
        let sheet = WaitingSheet(
            waiting.title, waiting.text, icon: "dialog-password-symbolic", over: window)
        sheet.show(0)
        perform { context in
            try job(context) { fraction in MainLoop.post { sheet.show(fraction) } }
        } then: { [self] result in
            sheet.close()
            outcome(failing: heading, succeeded)(result)
        }
    }

    /// Runs a workflow off the main loop, and runs it again after each question that it stops at.
    func perform<Value: Sendable>(
        over parent: Window? = nil, _ job: @escaping @Sendable (Context) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        model.change {
            try $0.attempt(job)
        } then: { [self] result in
            let again: @MainActor (Bool) -> Void = { [self] isAnswered in
                if isAnswered {
                    perform(over: parent, job, then: finish)
                } else {
                    finish(.failure(Cancelled()))
                }
            }
            switch result {
            case .success(.done(let value)): finish(.success(value))
            case .success(.needs(.unlock)), .success(.needs(.freshPassword)):
                askForLockPassword(over: parent, then: again)
            case .success(.needs(.turnLockOn)):
                offerLock(because: Question.turnLockOn.failure, over: parent, then: again)
            case .success(.needs(let question)): finish(.failure(question))
            case .failure(let error): finish(.failure(error))
            }
        }
    }

    func editConfig(_ change: @escaping @Sendable (inout Config) throws -> Void) {
        model.editConfig(change) { [self] in report("Cannot Save the Change", $0) }
    }

    func changeNotify(_ change: @escaping @Sendable (inout Notify) -> Void) {
        editConfig { change(&$0.notify) }
    }

    /// Does slow work that needs no keyring, and reports a failure under `heading`.
    func work<Value: Sendable>(
        failing heading: Message, _ job: @escaping @Sendable () throws -> Value,
        then succeeded: @escaping @MainActor (Value) -> Void = { _ in }
    ) {
        inBackground(job, then: outcome(failing: heading, succeeded))
    }

    /// Does work that needs no keyring and may wait for a folder, on a thread of its own so that it holds up no other.
    func look<Value: Sendable>(
        _ job: @escaping @Sendable (Context) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        inBackground(
            { [dependencies = model.context.dependencies] in
                try job(Context(dependencies, prompting: .silent))
            }, then: finish)
    }

    func tell(of reward: Reward?, after news: Message) {
        let headline = model.vault?.allows(.code) == true ? reward?.title : nil
        toasts.show(
            [news, headline].present.paragraph,
            button: ("_View", { [self] in go(to: .collection) }))
    }

    func tellOfClearedClipboard() { toasts.queue("Clipboard cleared, but not its history") }

    private func outcome<Value>(failing heading: Message, _ succeeded: @escaping @MainActor (Value) -> Void)
        -> @MainActor (Result<Value, any Error>) -> Void
    {
        { [self] result in
            switch result {
            case .success(let value): succeeded(value)
            case .failure(let error): report(heading, error)
            }
        }
    }
}

/// The user has closed a dialog without answering, which needs no report.
struct Cancelled: Explained {
    var failure: Failure { Failure(saying: "its password was not given") }
}
