import Access
import Support

/// Says when our lock opens or closes, for whatever reason. It is the one way in which a program learns that,
/// and it needs neither a key nor an answer from the keyring.
@MainActor
package final class LockWatch {
    /// The part of the lock's file that is in clear.
    private struct Header: Codable {
        let period: UnlockPeriod
    }

    /// Nil while the lock is closed or off.
    package private(set) var period: UnlockPeriod?
    private let file: StateFile<Header>
    private let changed: MainLoop.Handler
    private var watch: FileWatch?
    private var alarm: Alarm?
    private var watchers: Subscription?
    private let locations: Locations

    /// `changed` also hears when the password is given anew.
    package init(_ locations: Locations, changed: @escaping MainLoop.Handler) throws(Failure) {
        file = locations.file(.unlockedKeys)
        self.locations = locations
        self.changed = changed
        watch = FileWatch(path: file.path) { [unowned self] in look() }
        alarm = try Alarm { [unowned self] in look() }
        period = currentPeriod()
    }

    package var isOpen: Bool { period != nil }

    /// A file that cannot be read, an end that cannot be waited for, and a lock without a watcher count as closed.
    private func currentPeriod() -> UnlockPeriod? {
        var stored = (try? file.read()?.period).flatMap { $0.holds(at: WallClock.uptime) ? $0 : nil }
        watchers = stored.flatMap { _ in
            WatcherPresence.whenGone(from: locations) { [unowned self] in look() }
        }
        if watchers == nil { stored = nil }
        // The alarm also rings when the wall clock is set, and is then set anew.
        let boot = WallClock.milliseconds - WallClock.uptimeMilliseconds
        do {
            try alarm?.set(toMilliseconds: stored?.end.map { boot + min($0, Int(Int32.max)) * 1000 + 1 })
        } catch { return nil }
        return stored
    }

    private func look() {
        let before = period
        period = currentPeriod()
        if period != before { changed() }
    }
}
