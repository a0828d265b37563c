import Config
import Context
import Forecast
import GetSearch
import Gets
import Names
import OpenVault
import Platform
import Support
import Toolkit
import Wording

/// The search for the next GET.
struct NextGetSearch {
    /// All that the answer depends on.
    struct Subject: Equatable {
        let fingerprints: Set<UInt64>
        let kinds: [Kind]
        let notify: Notify
        let catches: Int
        let pausedUntil: Int?
    }

    enum State {
        case unasked
        /// Each search has a number, by which a late answer to an earlier one is ignored.
        case searching(number: Int)
        /// The answer holds from `since` until the GET that it names.
        case found(NextGet?, since: Int)
        case failed(Failure)
    }

    var subject: Subject?
    var state = State.unasked

    func isDue(at now: Int) -> Bool {
        switch state {
        case .unasked: true
        case .searching, .failed: false
        case .found(let next, let since): now < since || next?.hasBegun(at: now) == true
        }
    }
}

/// Says when the next GET comes and how rare it is, or offers one that is live and not yet caught.
@MainActor
final class NextGetBar {
    let widget: Line
    var onCatch: @MainActor (LiveGet) -> Void = { _ in }
    private var caught = CaughtCodes()
    private lazy var catchButton = Button("Catch _It") { [unowned self] in catchable.map(onCatch) }
    private let model: Model
    private let headline = Label("", .wrap).styled("heading")
    private let detail = Label("", .wrap).styled("caption", "dim-label")
    private let tier = Label().aligned(y: .center)
    private var searches = 0

    init(_ model: Model) {
        self.model = model
        widget = Line.across(spacing: 12, Line.down(spacing: 1, headline, detail).expanding(x: true), tier)
            .styled("summary")
        widget.append(catchButton.styled("suggested-action").aligned(y: .center))
        catchButton.isVisible = false
        widget.onClick { [unowned self] in catchable.map(onCatch) }
        model.observe([.catches]) { [unowned self] in caught = CaughtCodes(model.catches) }
        model.observe([.accounts, .config, .catches, .pause]) { [unowned self] in
            if model.session?.nextGet.subject != subject { model.session?.nextGet.state = .unasked }
        }
    }

    func show(at now: Int) {
        guard let session = model.session else { return }
        if session.nextGet.isDue(at: now) { search(in: session, from: now) }
        let live = catchable
        catchButton.isVisible = live != nil
        if let live {
            let get = model.hidesCodes ? nil : live.shown
            return show(
                "Live now",
                get.map { [$0.kind.label, $0.accountLabel].facts } ?? "One of your codes is a GET")
        }
        switch session.nextGet.state {
        case .unasked, .searching: show("Next GET", "Searching…")
        case .failed(let failure): show("Next GET unknown", failure.sentences)
        case .found(nil, _):
            let areKindsOn = !model.rules.table.kinds.isEmpty
            show(
                "No GET is coming",
                areKindsOn
                    ? "GETs need timed codes of six digits or more, which are not muted" : "Every kind is off"
            )
        case .found(let next?, _):
            guard let (time, tier) = session.vault.details(of: next) else {
                return show("Next GET", model.isWatched && !model.isShared ? "Searching…" : "Hidden for now")
            }
            let when = LocalCalendar.system().spoken(time, now: now)
            // Translators: {wait} is such as "in 5 minutes".
            show(
                Message("Next GET {wait}", ["wait": Message.wait(seconds: Double(time - now))]),
                when.capitalised, tier: tier)
        }
    }

    private func show(_ heading: Message, _ text: Message, tier rarity: Tier? = nil) {
        headline.text = heading
        detail.text = text
        tier.isVisible = rarity != nil
        guard let rarity else { return }
        tier.text = rarity.title
        tier.setStyles(["chip", rarity.rawValue])
    }

    /// The rarest live GET that is not caught yet. An account whose code cannot be made says so in its own row.
    private var catchable: LiveGet? {
        let live = (try? model.vault?.liveGets(under: model.rules)) ?? []
        return live.filter { !$0.isIn(caught) }.min { $0.shown?.kind.count ?? 0 < $1.shown?.kind.count ?? 0 }
    }

    private var subject: NextGetSearch.Subject {
        NextGetSearch.Subject(
            fingerprints: Set(model.accounts.map(\.fingerprint)), kinds: model.rules.table.kinds,
            notify: model.config.notify, catches: model.catches.count,
            pausedUntil: try? model.context.pauseFile.end(after: WallClock.now))
    }

    private func search(in session: Session, from now: Int) {
        searches += 1
        session.nextGet = NextGetSearch(subject: subject, state: .searching(number: searches))
        inBackground { [vault = session.vault, rules = model.rules, caught] in
            let pool = WorkerPool.background(workers: rules.config.workers, kernel: try .chosen())
            return try vault.nextPopup(under: rules, caught: caught, using: pool)
        } then: { [self, number = searches] result in
            guard case .searching(number) = model.session?.nextGet.state else { return }
            switch result {
            case .success(let next): model.session?.nextGet.state = .found(next, since: now)
            case .failure(let error): model.session?.nextGet.state = .failed(Failure(error))
            }
            if model.isVisible { show(at: WallClock.now) }
        }
    }
}
