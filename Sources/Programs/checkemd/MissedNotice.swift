import Access
import Config
import Context
import Desktop
import Gets
import Names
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
    private var counted: Set<MissedGet> = []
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

    func keep(_ gets: [MissedGet]) { change { try $0.add(gets, now: $1) } }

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

    func vaultWasRead(_ caught: CaughtCodes, accounts: [AccountInfo]) {
        change { file, now in
            let done = try file.claimable(at: now).filter { $0.isIn(caught, among: accounts) }
            if !done.isEmpty { try file.remove(done) }
        }
        if let time = clicked.take(), context.now - time < Self.secondsToUnlock { claim {} }
    }

    /// The file's lock is waited for away from the main loop.
    private func change(_ body: @escaping @Sendable (MissedFile, _ now: Int) throws -> Void) {
        background.run { [file] in
            try body(file, $0.now)
        } then: {
            if case .failure(let error) = $0 { Journal.log(.warning, "missed", error) }
        }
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
            guard Set(gets) != counted else { return }
            let hasNews = !counted.isSuperset(of: gets)
            counted = Set(gets)
            guard !gets.isEmpty else { return tell(.statusWithdrawn(.missed)) }
            let values: Message.Values = ["count": gets.count]
            let title = Message("{count} GET is waiting", plural: "{count} GETs are waiting", values)
            let line = Message("Click here to catch it.", plural: "Click here to catch them.", values)
            let popup = StatusPopup(.missed, title: title, body: [line])
            tell(hasNews ? .statusPosted(popup) : .statusRevised(popup))
        } catch { Journal.log(.warning, "missed", error) }
    }
}
