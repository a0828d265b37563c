import Codes
import Config
import Desktop
import Gets
import Keyring
import Platform
import Schedule
import Support
import Vault

/// Puts clicked GETs in the collection, and keeps trying while it cannot. It has a thread of its own, so
/// that waiting for another program's lock never keeps the daemon from hearing that the keyring has locked.
@MainActor
final class ClickCollector {
    /// Why a catch is waiting, while one is.
    private(set) var fault: Failure? {
        didSet { if fault != oldValue { changed() } }
    }
    var changed: MainLoop.Handler = {}
    /// Told how each click went. Without a reward, its GET had been collected already.
    var answer: @MainActor (Result<Reward?, any Error>) -> Void = { _ in }

    private let vault: BackgroundVault
    private let file = ClickFile()
    private let rules: @MainActor () -> Rules?
    private let retry = Retry()
    /// As their popups showed them.
    private var waiting: [Catch] = []

    init(rules: @escaping @MainActor () -> Rules?) throws(Failure) {
        vault = try BackgroundVault(.unattended)
        self.rules = rules
    }

    func collect(_ get: Sighting) {
        vault.run { [file] vault in
            do {
                return try vault.collect([(get.entry, get.kind)], now: WallClock.now)[0]
            } catch {
                // It waits in memory too, so the file's failure matters only if we are killed.
                do { try file.add(accountID: get.accountID, time: get.time) } catch {
                    Journal.log(.warning, "collect", error)
                }
                throw error
            }
        } then: { [self] result in
            if case .failure = result { waiting.append(get.entry) }
            answer(result)
            finish(result.map { $0 == nil ? 0 : 1 })
        }
    }

    /// For whenever the keyring is open.
    func collectWaiting() {
        guard !waiting.isEmpty || file.hasClicks, let rules = rules() else { return }
        let due = waiting.filter { $0.time <= WallClock.now }
        vault.run { [file] vault in
            let now = WallClock.now
            let new = due.isEmpty ? 0 : try vault.addCatches(due, now: now).count
            return try new + (file.hasClicks ? file.collect(into: vault, under: rules, now: now) : 0)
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
            // A closed keyring says when it opens.
            if !(error is KeyringUnavailable) { retry.schedule { [unowned self] in retryWaiting() } }
            fault = Failure(error).at("a catch is waiting")
        }
    }

    private func retryWaiting() {
        if waiting.isEmpty && !file.hasClicks { fault = nil }
        collectWaiting()
    }
}
