import Platform
import Support

/// Follows whether the screen is locked, by logind's `LockedHint` and by the screensaver interfaces.
/// A desktop has only some of these, so one that does not answer counts as unlocked.
@MainActor
package final class ScreenLock {
    private static let screensavers = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"].map {
        Bus.Endpoint("org.\($0).ScreenSaver", "/org/\($0)/ScreenSaver")
    }

    private let changed: MainLoop.Handler
    /// The sources that report a locked screen: screensavers and logind.
    private var lockers: Set<String> = [] {
        didSet { if lockers.isEmpty != oldValue.isEmpty { changed() } }
    }
    /// How many of the user's sessions are at a seat.
    private(set) var seats = 0 { didSet { if seats != oldValue { changed() } } }
    private var subscriptions: [Subscription] = []
    private var sessions: LoginSessions?

    /// Starts following, and waits briefly for the present state so that the first popup respects it.
    package init(session: Bus, changed: @escaping MainLoop.Handler) {
        self.changed = changed
        follow(screensaversOn: session)
        if let failure = followLogind() {
            Journal.log(.info, "logind", failure.at(.noLogind))
        }
    }

    package var isLocked: Bool { !lockers.isEmpty }

    /// Starts following logind, if the system bus can be reached by now. Call it just before showing
    /// something. A retry timer would keep waking a machine that has no system bus.
    @discardableResult
    package func followLogind() -> Failure? {
        guard sessions == nil else { return nil }
        do {
            sessions = LoginSessions(on: try Bus.system()) { [weak self] isLocked, seats in
                self?.set("logind", locked: isLocked)
                self?.seats = seats
            }
        } catch { return error }
        return nil
    }

    private func follow(screensaversOn bus: Bus) {
        for saver in Self.screensavers {
            subscriptions += [
                bus.subscribe(interface: saver.interface, member: "ActiveChanged") { [unowned self] in
                    set(saver.name, locked: $0.arguments[0]?.bool)
                },
                bus.watch(name: saver.name) { [unowned self] isOwned in
                    if !isOwned { set(saver.name, locked: false) }
                },
            ]
        }
        let replies = bus.call(all: Self.screensavers.map { $0.call("GetActive").timeout(seconds: 1) })
        for (saver, reply) in zip(Self.screensavers, replies) {
            set(saver.name, locked: try? reply.get()[0]?.bool)
            // It announces only changes, so one that is slow is asked again, with a longer timeout.
            guard case .failure(let error) = reply, error.isTimeout else { continue }
            bus.send(saver.call("GetActive")) { [weak self] in
                if let isActive = try? $0.get()[0]?.bool { self?.set(saver.name, locked: isActive) }
            }
        }
    }

    private func set(_ locker: String, locked: Bool?) {
        if locked == true { lockers.insert(locker) } else { lockers.remove(locker) }
    }
}
