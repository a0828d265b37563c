import Access
import Config
import Context
import Desktop
import Gets
import OpenVault
import Platform
import Schedule
import Support
import Wording

/// Puts clicked GETs in the collection, and keeps trying while it cannot. It has a thread of its own, so
/// that waiting for another program's lock never keeps the daemon from hearing that the keyring has locked.
@MainActor
final class ClickCollector {
    /// Why a catch is waiting, while one is.
    private(set) var fault: Failure?

    private let context: Context
    private let background: BackgroundContext
    private let file: ClickFile
    private let tell: @MainActor (Planner.Event) -> Void
    private let retry = Retry()
    /// The catches that wait, as their popups showed them.
    private var waiting: [Catch] = []

    init(_ context: Context, tell: @escaping @MainActor (Planner.Event) -> Void) throws(Failure) {
        self.context = context
        self.tell = tell
        background = try BackgroundContext(context, prompting: .unattended)
        file = ClickFile(context.locations)
    }

    /// Has the command hold the code on the clipboard, outside our sandbox.
    func copy(_ get: KeylessGet) {
        func explain(_ reason: Message) {
            tell(
                .statusPosted(
                    StatusPopup(
                        .copying, title: "The code was not copied", body: [reason], until: context.now + 15)))
        }
        guard context.now < get.expiry, let code = try? JSON.encode(get.shown) else {
            return explain("It has expired.")
        }
        Launcher.launch(
            [Paths.command, "hold-clipboard"], input: Array(code.utf8)
        ) {
            explain("The clipboard cannot be reached. \"checkem doctor\" says why.")
        }
    }

    /// Collects a GET and answers with a popup. With `showsCode`, that popup has the code which the closed lock held
    /// back.
    func collect(_ get: KeylessGet, showsKind: Bool, showsCode: Bool = false) {
        background.run { [file] context in
            do {
                return try context.collect([get])[0]
            } catch {
                // It waits in memory too, so the file's failure matters only if we are killed.
                do { try file.add(accountID: get.accountID, time: get.time) } catch {
                    Journal.log(.warning, "collect", error)
                }
                throw error
            }
        } then: { [self] result in
            if case .failure = result { waiting.append(get.entry) }
            finish(result.map { $0 == nil ? 0 : 1 })
            let end = max(context.now + 6, showsCode ? get.expiry : 0)
            let answer =
                switch result {
                case .success(let reward) where showsKind && showsCode:
                    StatusPopup(
                        .collecting,
                        title: Message("{code} {kind}", ["code": get.code, "kind": get.kind.headline]),
                        body: [Message("{account}: caught!", ["account": get.accountTitle]), reward?.title]
                            .compactMap(\.self), until: end,
                        badge: get.kind)
                case .success(let reward?) where showsKind:
                    StatusPopup(
                        .collecting, title: reward.title, body: [reward.subtitle], until: end,
                        badge: reward.kind)
                case .success:
                    StatusPopup(
                        .collecting, title: "Caught!", body: ["It is in your collection."], until: end)
                case .failure:
                    StatusPopup(
                        .collecting, title: "Caught!",
                        body: ["It joins your collection as soon as the keyring takes it."],
                        until: end)
                }
            tell(.statusPosted(answer))
        }
    }

    /// Drops the waiting catches from memory, since they hold codes. The file still has their clicks.
    func forgetWaiting() { waiting = [] }

    /// Tries again to store the waiting catches. Call it whenever the keyring is open.
    func collectWaiting() {
        guard !waiting.isEmpty || file.hasClicks else { return }
        let due = waiting.filter { $0.time <= context.now }
        background.run { [file] context in
            try (due.isEmpty ? 0 : context.merge(due)) + (file.hasClicks ? file.collect(in: context) : 0)
        } then: { [self] result in
            if case .success = result { waiting.removeAll(where: due.contains) }
            finish(result)
        }
    }

    private func finish(_ result: Result<Int, any Error>) {
        switch result {
        case .success(let count):
            Journal.log(.info, "collect", "collected \(count.counted("GET"))")
            retry.succeeded()
            fault = nil
        case .failure(let error):
            // A closed keyring needs no retry, since we hear when it opens.
            if !(error is KeyringUnavailable) { retry.schedule { [unowned self] in retryWaiting() } }
            fault = Failure(error).at(.catchWaiting)
        }
        // Every event brings the status up to date.
        tell(.woke)
    }

    private func retryWaiting() {
        if waiting.isEmpty && !file.hasClicks { fault = nil }
        collectWaiting()
    }
}
