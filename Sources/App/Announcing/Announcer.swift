import Config
import GetSearch
import Gets
import OpenVault
import Platform
import Schedule
import Support
import Vault

/// The shell around the planner: it tells it the time, and performs its effects with the worker pool,
/// the timerfd and a presenter.
@MainActor
package final class Announcer {
    /// How long before a popup is due the server is probed, so that only the call itself is left for the instant.
    private static let leadMilliseconds = 100

    /// It holds the keys, so front ends get only `progress` and `rules`.
    private(set) var planner: Planner
    package let kernel: Kernel
    /// Set when searching or waking has failed, after which nothing can be promised.
    package private(set) var failure: Failure?
    /// Called after every event.
    private let changed: MainLoop.Handler

    private let missed: @MainActor ([MissedGet]) -> Void
    private let presenter: any Presenter
    private let records: PopupRecords?
    /// The cue for which the server has been probed ahead, and when it answered, in monotonic milliseconds.
    private var earlyProbe: (cue: Int, answered: Int?)?
    private var alarm: Alarm?
    private var search: Task<Void, Never>?
    /// The search that starts once the cancelled one has ended. On a busy machine that takes a while, and searches
    /// must not pile up.
    private var nextSearch: (request: SearchRequest, generation: Int)?

    package init(
        presenter: any Presenter, records: PopupRecords? = nil,
        missed: @escaping @MainActor ([MissedGet]) -> Void = { _ in },
        changed: @escaping MainLoop.Handler = {}
    ) throws(Failure) {
        self.changed = changed
        self.missed = missed
        planner = Planner(
            calendar: .system(), shownPopups: records?.loadShownPopups() ?? ShownPopups(),
            tally: records?.loadTally() ?? DailyTally(), now: WallClock.reading)
        kernel = try Kernel.chosen()
        self.presenter = presenter
        self.records = records
        alarm = try Alarm { [weak self] in self?.wake() }
    }

    deinit { search?.cancel() }

    /// Effects never call back at once, so events are handled strictly one after another.
    package func send(_ event: Planner.Event) {
        handle(event) { WallClock.reading }
        changed()
    }

    /// Plans the GETs of a vault's accounts. Whoever drops the vault must send the event that says why.
    package func plan(for vault: OpenVault) throws {
        send(.keyringRead(try vault.contents(for: .searchedNames).accounts))
    }

    /// A cue that is a moment away is handled as if its second had begun. The notifier holds its popup until then.
    private func wake() {
        guard let cue = planner.nextCue,
            (1...WallClock.headStartMilliseconds).contains(cue * 1000 - WallClock.milliseconds)
        else { return send(.woke) }
        handle(.woke) { WallClock.reading(at: cue) }
        // To the planner, an event before that second would mean that the clock was set back.
        WallClock.waitOutHeadStart()
        MainLoop.post(changed)
    }

    private func handle(_ event: Planner.Event, at now: () -> ClockReading) {
        var next: Planner.Event? = event
        while let event = next.take() {
            for effect in planner.handle(event, at: now()) {
                if case .probeServer = effect, takeEarlyAnswer() {
                    next = .serverAnswered
                } else {
                    do { try perform(effect) } catch { failure = error }
                }
            }
        }
    }

    private func perform(_ effect: Planner.Effect) throws(Failure) {
        switch effect {
        case .search(let request, let generation):
            nextSearch = (request, generation)
            if let search { search.cancel() } else { try startNextSearch() }
        case .cancelSearch:
            nextSearch = nil
            search?.cancel()
        case .setAlarm(let time): try setAlarm(to: time)
        case .probeServer:
            presenter.probe { [weak self] in self?.send($0 ? .serverAnswered : .serverMissing) }
        case .extend(let record, let lines): records?.extend(record, lines: lines)
        case .rewrite(let record, let text): records?.rewrite(record, text: text)
        case .show(let popup): presenter.show(popup) { [weak self] in self?.send(.serverRefused(popup)) }
        case .keepMissed(let gets): missed(gets)
        case .revise(let popup): presenter.revise(popup)
        case .withdraw(let id): presenter.withdraw(id: id)
        }
    }

    /// Sets the alarm. Before a cue it rings early for the probe, and the planner then asks for the same time again.
    private func setAlarm(to time: Int?) throws(Failure) {
        var milliseconds = time.map { $0 * 1000 }
        if let cue = planner.nextCue, cue == time {
            let early = cue * 1000 - Self.leadMilliseconds
            let isProbeDue = WallClock.milliseconds >= early
            if isProbeDue { probeAhead(of: cue) }
            milliseconds = isProbeDue ? cue * 1000 - WallClock.headStartMilliseconds : early
        }
        try alarm?.set(toMilliseconds: milliseconds)
    }

    private func probeAhead(of cue: Int) {
        guard earlyProbe?.cue != cue else { return }
        earlyProbe = (cue, nil)
        presenter.probe { [weak self] isListening in
            if isListening, self?.earlyProbe?.cue == cue {
                self?.earlyProbe?.answered = WallClock.monotonicMilliseconds
            }
        }
    }

    /// Uses up the early probe's answer. Only a fresh one counts, since the server may have frozen since.
    private func takeEarlyAnswer() -> Bool {
        guard let answered = earlyProbe.take()?.answered else { return false }
        return WallClock.monotonicMilliseconds - answered <= 2 * Self.leadMilliseconds
    }

    private func startNextSearch() throws(Failure) {
        guard let (request, generation) = nextSearch else { return }
        nextSearch = nil
        let pool = WorkerPool.background(workers: planner.rules?.config.workers, kernel: kernel)
        search = try pool.start(request) { [weak self] result in
            MainLoop.post { [weak self] in
                switch result {
                case .success(let batch): self?.send(.found(batch, generation: generation))
                case .failure(let error): self?.failure = error
                }
            }
        } ended: { [weak self] in
            MainLoop.post { [weak self] in self?.searchEnded() }
        }
    }

    private func searchEnded() {
        search = nil
        trimHeap()
        do { try startNextSearch() } catch { failure = error }
    }
}

extension Announcer {
    package struct Progress {
        package let scheduled: Int
        package let isSearching: Bool
        package let recomputes: Int
        package let pausedUntil: Int?
        package let serverFault: ServerFault?
    }

    package var progress: Progress {
        Progress(
            scheduled: planner.scheduled, isSearching: planner.isSearching, recomputes: planner.recomputes,
            pausedUntil: planner.pausedUntil, serverFault: planner.serverFault)
    }

    package var rules: Rules? { planner.rules }
}
