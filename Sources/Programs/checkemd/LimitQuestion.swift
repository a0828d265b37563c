import Config
import Context
import Desktop
import Platform
import Support

/// Offers `daily-best` in a popup, once ever.
@MainActor
final class LimitQuestion {
    /// Whoever has just added accounts is being asked by the command or the window, and goes first.
    private static let courtesyMilliseconds = 60_000

    private let marker = Paths.state + "/limit-offered"
    private let messenger: Messenger
    private let offer: @MainActor (PopupLimitOffer?) -> Void
    private var courtesy: Subscription?
    private var isFirstLook = true
    private var wasShown = false

    init(messenger: Messenger, offer: @escaping @MainActor (PopupLimitOffer?) -> Void) {
        self.messenger = messenger
        self.offer = offer
    }

    /// For whenever the accounts or the rules have changed.
    func consider(_ current: PopupLimitOffer?) {
        defer { isFirstLook = false }
        courtesy = nil
        guard let current else { return offer(nil) }
        guard !wasShown, !Files.exists(marker) else { return }
        courtesy = MainLoop.after(milliseconds: isFirstLook ? 0 : Self.courtesyMilliseconds) { [offer] in
            offer(current)
        }
    }

    func noteShown() {
        wasShown = true
        courtesy = nil
        do { try Files.writeAtomically([], to: marker) } catch { Journal.log(.warning, "offer", error) }
    }

    /// A click on the popup itself is a yes, for the servers that draw no buttons.
    var actions: [Notification.Action] {
        [
            Notification.Action(key: "default", label: "Yes") { [self] _ in answer(accepting: true) },
            Notification.Action(key: "best", label: "Keep the best \(PopupLimitOffer.best)") { [self] _ in
                answer(accepting: true)
            },
            Notification.Action(key: "all", label: "Show them all") { [self] _ in answer(accepting: false) },
        ]
    }

    /// Away from the main loop, since another program may hold the file's lock.
    private func answer(accepting: Bool) {
        inBackground {
            try ConfigFile().apply { PopupLimitOffer.edits(to: $0, accepting: accepting) }
        } then: { [messenger] result in
            guard case .failure(let error) = result else { return }
            messenger.say(
                "Your choice was not saved", [Failure(error).message], about: .settings, seconds: 15)
        }
    }
}
