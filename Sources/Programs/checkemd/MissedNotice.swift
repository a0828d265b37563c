import Access
import Config
import Context
import Desktop
import Gets
import OpenVault
import Platform
import Schedule
import Support

/// Keeps the GETs that expired uncaught, counts them in one quiet notification, and claims them at a click.
@MainActor
final class MissedNotice {
    /// How long after a click the lock's password may take.
    private static let secondsToUnlock = 600

    private let context: Context
    private let background: BackgroundContext
    private let file: MissedFile
    private let tell: @MainActor (Planner.Event) -> Void
    private var watch: FileWatch?
    private var ageing: Alarm?
    private var shownCount = 0
    /// The time of a click that waits for the lock to open.
    private var clicked: Int?
    private var config = Config()

    init(_ context: Context, tell: @escaping @MainActor (Planner.Event) -> Void) throws(Failure) {
        self.context = context
        self.tell = tell
        background = try BackgroundContext(context, prompting: .unattended)
        file = MissedFile(context.locations)
        ageing = try Alarm { [unowned self] in update() }
    }

    /// The first call starts it.
    func use(_ config: Config) {
        self.config = config
        watch = watch ?? FileWatch(path: file.path) { [unowned self] in update() }
        update()
    }

    /// The file's lock is waited for away from the main loop.
    func keep(_ gets: [MissedGet]) {
        background.run { [file] in
            try file.add(gets, now: $0.now)
        } then: {
            if case .failure(let error) = $0 { Journal.log(.warning, "missed", error) }
        }
    }

    func claim(orUnlock unlock: @escaping MainLoop.Handler) {
        background.run {
            try $0.claimMissed()
        } then: { [self] result in
            switch result {
            case .success(let rewards): celebrate(rewards)
            case .failure(KeyringUnavailable.closed):
                clicked = context.now
                unlock()
            case .failure(let error):
                Journal.log(.warning, "missed", error)
                answer("They are still waiting", ["Open Check 'em to catch them."])
            }
        }
    }

    func vaultOpened() {
        if let time = clicked.take(), context.now - time < Self.secondsToUnlock { claim {} }
    }

    private func celebrate(_ rewards: [Reward]) {
        guard let best = rewards.best else { return answer("Nothing is left to catch", []) }
        guard config.showsGets else { return answer(rewards.tally, ["Your collection has grown."]) }
        answer(best.title, [best.subtitle] + (rewards.count > 1 ? [rewards.tally] : []), badge: best.kind)
    }

    private func answer(_ title: Message, _ body: [Message], badge: Kind? = nil) {
        tell(
            .statusPosted(
                StatusPopup(.collecting, title: title, body: body, until: context.now + 6, badge: badge)))
    }

    private func update() {
        do {
            let gets = config.notify.popups ? try file.claimable(at: context.now) : []
            try ageing?.set(to: gets.map(\.deadline).min())
            guard gets.count != shownCount else { return }
            shownCount = gets.count
            guard shownCount > 0 else { return tell(.statusWithdrawn(.missed)) }
            let values: Message.Values = ["count": shownCount]
            let title = Message("{count} GET is waiting", plural: "{count} GETs are waiting", values)
            let line = Message("Click here to catch it.", plural: "Click here to catch them.", values)
            tell(.statusPosted(StatusPopup(.missed, title: title, body: [line])))
        } catch { Journal.log(.warning, "missed", error) }
    }
}
