import Gets
import Platform
import Schedule
import Search
import Support

/// Where popups go.
@MainActor
package protocol Presenter: AnyObject {
    func probe(_ answered: @escaping @MainActor (_ isListening: Bool) -> Void)
    func show(_ popup: Popup, refused: @escaping MainLoop.Handler)
    func revise(_ popup: Popup)
    func withdraw(id: UInt64)
}

/// The shell around the planner: it tells it the time, and performs its effects with the worker pool,
/// the timerfd and a presenter.
@MainActor
package final class Announcer {
    package private(set) var planner: Planner
    package let kernel: Kernel
    /// Set when searching or waking has failed, after which nothing can be promised.
    package private(set) var failure: Failure?
    /// Called after every event.
    package var changed: MainLoop.Handler = {}

    private let presenter: any Presenter
    private let save: @MainActor (Ledger) -> Void
    private var alarm: Alarm?
    private var search: Task<Void, Never>?
    /// Waits for a cancelled search to end. On a busy machine that takes a while, and they must not pile up.
    private var nextSearch: (request: SearchRequest, generation: Int)?

    package init(
        presenter: any Presenter, ledger: Ledger = Ledger(),
        save: @escaping @MainActor (Ledger) -> Void = { _ in }
    )
        throws(Failure)
    {
        planner = Planner(calendar: .system(), ledger: ledger, now: WallClock.moment)
        kernel = try Kernel.chosen()
        self.presenter = presenter
        self.save = save
        alarm = try Alarm { [weak self] in self?.send(.woke) }
    }

    deinit { search?.cancel() }

    /// Effects never call back at once, so events are handled strictly one after another.
    package func send(_ event: Planner.Event) {
        for effect in planner.handle(event, at: WallClock.moment) {
            do { try perform(effect) } catch { failure = error }
        }
        changed()
    }

    private func perform(_ effect: Planner.Effect) throws(Failure) {
        switch effect {
        case .search(let request, let generation):
            nextSearch = (request, generation)
            if let search { search.cancel() } else { try startNextSearch() }
        case .cancelSearch:
            nextSearch = nil
            search?.cancel()
        case .setAlarm(let time): try alarm?.set(to: time)
        case .probeServer:
            presenter.probe { [weak self] in self?.send($0 ? .serverAnswered : .serverMissing) }
        case .save(let ledger): save(ledger)
        case .show(let popup): presenter.show(popup) { [weak self] in self?.send(.serverRefused(popup)) }
        case .revise(let popup): presenter.revise(popup)
        case .withdraw(let id): presenter.withdraw(id: id)
        }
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
        do { try startNextSearch() } catch { failure = error }
    }
}
