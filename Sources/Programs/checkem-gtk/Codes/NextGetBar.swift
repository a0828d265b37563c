import Gets
import OTP
import Platform
import Search
import Support
import Toolkit

/// When the next GET comes, and how rare it is. Its account, kind and digits are never kept.
@MainActor
final class NextGetBar {
    private struct NextGet {
        let time: Int
        let tier: Tier
    }

    /// What a search was for. Its answer holds from `since` until the GET that it found.
    private struct Question {
        let credentials: Set<Credential>
        let kinds: [Kind]
        let since: Int
    }

    let widget: Line
    private let model: Model
    private let headline = Label("", .wrap).styled("heading")
    private let detail = Label("", .wrap).styled("caption", "dim-label")
    private let tier = Label().aligned(y: .center)
    private var question: Question?
    private var answer: Result<NextGet?, any Error>?
    private var searches = 0

    init(_ model: Model) {
        self.model = model
        widget = Line.across(spacing: 12, Line.down(spacing: 1, headline, detail).expanding(x: true), tier)
            .styled("summary")
        model.observe([.accounts, .config]) { [unowned self] in
            let isSame = question.map { ($0.credentials, $0.kinds) == (credentials, model.table.kinds) }
            if isSame == false {
                question = nil
                answer = nil
                searches = searches + 1
            }
        }
    }

    func show(at now: Int) {
        let forecast = (try? answer?.get()) ?? nil
        if question.map({ now < $0.since }) ?? true || forecast.map({ $0.time <= now }) == true {
            search(from: now)
        }
        tier.isVisible = forecast.map { $0.time > now } ?? false
        switch answer {
        case nil:
            headline.text = "Next GET"
            detail.text = "Searching…"
        case .failure(let error):
            headline.text = "Next GET unknown"
            detail.text = Failure(error).sentences
        case .success(nil):
            headline.text = "No GET is coming"
            detail.text =
                model.table.count == 0 ? "Every kind is off" : "GETs need timed codes of six digits or more"
        case .success(let forecast?):
            headline.text = "Next GET in \(spoken(seconds: Double(forecast.time - now)))"
            detail.text = LocalCalendar.system().spoken(forecast.time, now: now).capitalised
            tier.text = forecast.tier.title
            tier.setStyles(["chip", forecast.tier.rawValue])
        }
    }

    private var credentials: Set<Credential> { Set(model.accounts.map(\.credential)) }

    private func search(from now: Int) {
        question = Question(credentials: credentials, kinds: model.table.kinds, since: now)
        answer = nil
        searches += 1
        let accounts = model.accounts.filter(\.credential.canHaveGets)
        guard !accounts.isEmpty, model.table.count > 0 else {
            answer = .success(nil)
            return
        }
        let request = SearchRequest(accounts: accounts, table: model.table, from: now)
        inBackground { [workers = model.config.workers] in
            var first: Get?
            try WorkerPool.background(workers: workers, kernel: .chosen()).run(request) { batch in
                first = batch.gets.first { $0.time > now }
                return first == nil
            }
            return first.map { NextGet(time: $0.time, tier: $0.kind.tier) }
        } then: { [self, search = searches] result in
            guard search == searches else { return }
            answer = result
            if model.isVisible { show(at: WallClock.now) }
        }
    }
}
