import Accounts
import Forecast
import GetSearch
import Gets
import Platform
import Support
import Toolkit

/// Says when the next GET comes and how rare it is, or offers one that is live and not yet caught.
@MainActor
final class NextGetBar {
    /// All that the answer depends on.
    private struct Question: Equatable {
        let credentials: Set<Credential>
        let kinds: [Kind]
    }

    private enum State {
        case unasked
        /// Each search has a number, by which a late answer to an earlier one is ignored.
        case searching(number: Int)
        /// The answer holds from `since` until the GET that it names.
        case found(NextGet?, since: Int)
        case failed(Failure)
    }

    let widget: Line
    /// The GETs that are valid now.
    var live: [Get] = []
    var onCatch: @MainActor (Get) -> Void = { _ in }
    private var caught = CaughtCodes()
    private lazy var catchButton = Button("Catch _It") { [unowned self] in catchable.map(onCatch) }
    private let model: Model
    private let headline = Label("", .wrap).styled("heading")
    private let detail = Label("", .wrap).styled("caption", "dim-label")
    private let tier = Label().aligned(y: .center)
    private var question: Question?
    private var state = State.unasked
    private var searches = 0

    init(_ model: Model) {
        self.model = model
        widget = Line.across(spacing: 12, Line.down(spacing: 1, headline, detail).expanding(x: true), tier)
            .styled("summary")
        widget.append(catchButton.styled("suggested-action").aligned(y: .center))
        catchButton.isVisible = false
        widget.onClick { [unowned self] in catchable.map(onCatch) }
        model.observe([.catches]) { [unowned self] in caught = CaughtCodes(model.catches) }
        model.observe([.accounts, .config]) { [unowned self] in
            if question != currentQuestion { state = .unasked }
        }
    }

    func forget() {
        live = []
        question = nil
        state = .unasked
    }

    func show(at now: Int) {
        if needsSearch(at: now) { search(from: now) }
        catchButton.isVisible = catchable != nil
        if let get = catchable {
            return show(
                "Live now",
                model.hidesCodes
                    ? "One of your codes is a GET" : "\(get.kind.displayName) · \(get.account.title)")
        }
        switch state {
        case .unasked, .searching: show("Next GET", "Searching…")
        case .failed(let failure): show("Next GET unknown", failure.sentences)
        case .found(nil, _):
            let areKindsOn = !model.rules.table.kinds.isEmpty
            show(
                "No GET is coming",
                areKindsOn ? "GETs need timed codes of six digits or more" : "Every kind is off")
        case .found where model.isWatched: show("Next GET", model.isShared ? "Hidden for now" : "Searching…")
        case .found(let next?, _):
            let when = LocalCalendar.system().spoken(next.time, now: now)
            show("Next GET in \(spoken(seconds: Double(next.time - now)))", when.capitalised, tier: next.tier)
        }
    }

    private func show(_ heading: String, _ text: String, tier rarity: Tier? = nil) {
        headline.text = heading
        detail.text = text
        tier.isVisible = rarity != nil
        guard let rarity else { return }
        tier.text = rarity.title
        tier.setStyles(["chip", rarity.rawValue])
    }

    private var catchable: Get? { live.filter { !caught.contains(Catch($0)) }.min { $0.rank < $1.rank } }

    private var currentQuestion: Question {
        Question(credentials: Set(model.accounts.map(\.credential)), kinds: model.rules.table.kinds)
    }

    private func needsSearch(at now: Int) -> Bool {
        switch state {
        case .unasked: true
        case .searching, .failed: false
        case .found(let next, let since): !(since..<(next?.time ?? .max)).contains(now)
        }
    }

    private func search(from now: Int) {
        searches += 1
        question = currentQuestion
        state = .searching(number: searches)
        inBackground { [judge = model.judge, workers = model.config.workers] in
            let pool = WorkerPool.background(workers: workers, kernel: try .chosen())
            return try NextGet.find(judge, now: now, mustBeComing: true, using: pool)
        } then: { [self, number = searches] result in
            guard case .searching(number) = state else { return }
            switch result {
            case .success(let next): state = .found(next, since: now)
            case .failure(let error): state = .failed(Failure(error))
            }
            if model.isVisible { show(at: WallClock.now) }
        }
    }
}
