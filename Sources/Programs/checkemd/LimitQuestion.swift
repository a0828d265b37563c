import Config
import Context
import Desktop
import Platform
import Schedule
import Support
import Wording

/// Offers `daily-best` in a popup, once ever.
@MainActor
final class LimitQuestion {
    /// How long the offer waits after a change, since the command or the window may be making the same offer.
    private static let courtesyMilliseconds = 60_000

    private let context: Context
    private let tell: @MainActor (Planner.Event) -> Void
    private var courtesy: Subscription?
    private var isFirstLook = true
    private var wasShown = false

    init(_ context: Context, tell: @escaping @MainActor (Planner.Event) -> Void) {
        self.context = context
        self.tell = tell
    }

    /// Call it whenever the accounts or the rules have changed.
    func consider(_ offer: PopupLimitOffer?) {
        defer { isFirstLook = false }
        courtesy = nil
        guard let offer else { return tell(.statusWithdrawn(.limitOffer)) }
        guard !wasShown, !context.locations.marker(.limitOffered).exists else { return }
        // The first run is about to ask.
        guard !SetupProgress(context.locations).isAboutToAsk(.popups, now: context.now) else { return }
        let lines = [
            Message("Click to keep each day's {best} best.", ["best": PopupLimitOffer.best]),
            Message("Otherwise, expect {estimate}.", ["estimate": offer.load.estimate]),
        ]
        courtesy = MainLoop.after(milliseconds: isFirstLook ? 0 : Self.courtesyMilliseconds) { [tell] in
            tell(.statusPosted(StatusPopup(.limitOffer, title: "Keep only the best GETs?", body: lines)))
        }
    }

    func noteShown() {
        wasShown = true
        courtesy = nil
        do { try context.locations.marker(.limitOffered).set("") } catch {
            Journal.log(.warning, "offer", error)
        }
    }

    /// Saves the answer away from the main loop, since another program may hold the file's lock.
    func answer(accepting: Bool) {
        inBackground { [file = context.configFile] in
            try file.update { PopupLimitOffer.answer(accepting: accepting, in: &$0) }
        } then: { [self] result in
            guard case .failure(let error) = result else { return }
            tell(
                .statusPosted(
                    StatusPopup(
                        .settings, title: "Your choice was not saved",
                        body: [Failure(error).statement],
                        until: context.now + 15)))
        }
    }
}
