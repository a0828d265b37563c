import Glibc
import Platform

/// Follows whether the screen is locked, by logind's `LockedHint` and by the screensaver interfaces.
/// A desktop has only some of these, so one that does not answer counts as unlocked.
@MainActor
package final class ScreenLock {
    private static let screensavers = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"].map {
        Bus.Endpoint("org.\($0).ScreenSaver", "/org/\($0)/ScreenSaver")
    }
    private static let logind = Bus.Endpoint(
        "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
    private static let sessionInterface = "org.freedesktop.login1.Session"

    private let changed: @MainActor (_ isLocked: Bool) -> Void
    /// The screensavers and sessions that say "locked".
    private var lockers: Set<String> = [] {
        didSet { if lockers.isEmpty != oldValue.isEmpty { changed(!lockers.isEmpty) } }
    }
    private var subscriptions: [Subscription] = []

    /// Waits briefly for the present state, so that the first popup already heeds it.
    package init(session: Bus, system: Bus?, changed: @escaping @MainActor (_ isLocked: Bool) -> Void) {
        self.changed = changed
        follow(screensaversOn: session)
        if let system { follow(logindOn: system) }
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
        }
    }

    private func follow(logindOn bus: Bus) {
        subscriptions += [
            bus.subscribe(
                sender: Self.logind.name, member: "PropertiesChanged", firstArgument: Self.sessionInterface
            ) {
                [unowned self] signal in
                guard let isLocked = signal.arguments[1]?["LockedHint"]?.bool else { return }
                guard isLocked else { return set(signal.path, locked: false) }
                bus.send(Self.logind.call("ListSessions")) { [self] in
                    if Self.ownSessions(in: $0).contains(signal.path) { refresh(signal.path, on: bus) }
                }
            },
            bus.subscribe(sender: Self.logind.name, member: "SessionRemoved") { [unowned self] signal in
                if let path = signal.arguments[1]?.string { set(path, locked: false) }
            },
        ]
        let sessions = bus.call(all: [Self.logind.call("ListSessions").timeout(seconds: 1)]).flatMap(
            Self.ownSessions)
        let hints = bus.call(all: sessions.map { Self.lockedHint(of: $0).timeout(seconds: 1) })
        for (path, hint) in zip(sessions, hints) { set(path, locked: try? hint.get()[0]?.bool) }
    }

    private func refresh(_ path: String, on bus: Bus) {
        bus.send(Self.lockedHint(of: path)) { [self] in set(path, locked: try? $0.get()[0]?.bool) }
    }

    private func set(_ locker: String, locked: Bool?) {
        if locked == true { lockers.insert(locker) } else { lockers.remove(locker) }
    }

    private static func lockedHint(of path: String) -> Bus.Call {
        Bus.Endpoint(logind.name, path, sessionInterface).get("LockedHint")
    }

    /// Each entry is (id, uid, user, seat, path).
    private static func ownSessions(in reply: Bus.Reply) -> [String] {
        (try? reply.get()[0]?.children)?.filter { $0[1]?.int == Int(getuid()) }.compactMap { $0[4]?.string }
            ?? []
    }
}
