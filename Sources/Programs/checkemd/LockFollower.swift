import Desktop
import Platform

/// Follows whether the screen is locked, and adds logind's word once the system bus can be reached.
@MainActor
final class LockFollower {
    private let session: Bus
    private let changed: @MainActor (_ isLocked: Bool) -> Void
    /// One from the start, and a second if the system bus came later. The first stays, since a screensaver
    /// may have told it something that cannot be asked for again.
    private var locks: [ScreenLock] = []
    private var hasSystemBus = false
    /// The indices of those that say "locked".
    private var locked: Set<Int> = [] {
        didSet { if locked.isEmpty != oldValue.isEmpty { changed(!locked.isEmpty) } }
    }

    init(session: Bus, changed: @escaping @MainActor (_ isLocked: Bool) -> Void) {
        self.session = session
        self.changed = changed
        do {
            follow(system: try Bus.system())
        } catch {
            Journal.log(.info, "logind", "going on without logind: \(error)")
            follow(system: nil)
        }
    }

    /// For just before something is shown. A timer would wake a machine that has no system bus for ever.
    func retrySystemBus() {
        guard !hasSystemBus, let system = try? Bus.system() else { return }
        Journal.log(.info, "logind", "reached the system bus")
        follow(system: system)
    }

    private func follow(system: Bus?) {
        hasSystemBus = system != nil
        let index = locks.count
        let lock = ScreenLock(session: session, system: system) { [unowned self] isLocked in
            if isLocked { locked.insert(index) } else { locked.remove(index) }
        }
        locks.append(lock)
    }
}
