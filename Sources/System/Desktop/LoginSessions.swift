import Glibc
import Platform

/// Follows whether one of the user's sessions is locked, by logind's `LockedHint`, its `Lock` signal and COSMIC's sign. It reads them all again at
/// any signal, since logind announces neither that a session is closing nor what it forgot in a restart.
@MainActor
final class LoginSessions {
    private struct Session {
        let isLocked: Bool
        let isInFront: Bool
        let hasSeat: Bool
        /// The file that COSMIC keeps while it is locked. It sets no hint, and sends no `Unlock`.
        let sign: String

        /// Reads a session, or returns nil if it has ended. An ended session keeps its hint for as long as
        /// one of its processes lingers.
        init?(_ reply: Bus.Reply) {
            guard let properties = try? reply.get()[0], properties["State"]?.string != "closing" else {
                return nil
            }
            sign = "\(Paths.runtimeHome)/cosmic-greeter-\(properties["Id"]?.string ?? "").lock"
            isLocked = properties["LockedHint"]?.bool == true || Files.exists(sign)
            hasSeat = properties["Seat"]?[0]?.string?.isEmpty == false
            isInFront = hasSeat && properties["Active"]?.bool == true
        }
    }

    nonisolated static let logind = Bus.Endpoint(
        "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
    private nonisolated static let sessionInterface = "org.freedesktop.login1.Session"
    private static let secondLookMilliseconds = 5000
    /// How long a desktop may take to show that it has locked.
    private static let lockingMilliseconds = 3000

    private let bus: Bus
    private let report: @MainActor (_ isLocked: Bool, _ seats: Int) -> Void
    private var subscriptions: [Subscription] = []
    private var secondLook: Subscription?
    private var paths: [String] = []
    private var sessions: [Session] = []
    /// While it runs, a session that was asked to lock counts as locked.
    private var locking: Subscription?
    private var signWatches: [FileWatch] = []
    /// Counts the readings, so that a slow one cannot undo a later one.
    private var latestReading = 0

    /// Starts following, and waits briefly for the present state.
    init(on bus: Bus, report: @escaping @MainActor (_ isLocked: Bool, _ seats: Int) -> Void) {
        self.bus = bus
        self.report = report
        let name = Self.logind.name
        subscriptions = [
            bus.subscribe(sender: name, member: "PropertiesChanged", firstArgument: Self.sessionInterface) {
                [unowned self] _ in read()
            },
            bus.subscribe(sender: name, member: "SessionRemoved") { [unowned self] _ in read() },
            bus.subscribe(sender: name, member: "SessionNew") { [unowned self] _ in read() },
            bus.subscribe(sender: name, interface: Self.sessionInterface) { [unowned self] in take($0) },
            bus.watch(name: name) { [unowned self] isOwned in if isOwned { read() } },
        ]
        paths = bus.call(all: [Self.logind.call("ListSessions").timeout(seconds: 1)]).flatMap(
            Self.ownPaths)
        settle(bus.call(all: paths.map { Self.properties(of: $0).timeout(seconds: 1) }))
        // At a busy login it may not have answered in time, and it announces only changes.
        read()
    }

    private func take(_ signal: Bus.Signal) {
        guard paths.contains(signal.path), ["Lock", "Unlock"].contains(signal.member) else { return }
        locking = nil
        if signal.member == "Lock" {
            locking = MainLoop.after(milliseconds: Self.lockingMilliseconds) { [unowned self] in
                locking = nil
                read()
            }
            report(true, sessions.count(where: \.hasSeat))
        }
        read()
    }

    private func read() {
        latestReading += 1
        let reading = latestReading
        bus.send(Self.logind.call("ListSessions")) { [self] list in
            // Keep the last state while logind does not answer.
            guard case .success = list else { return }
            paths = Self.ownPaths(in: list)
            collect(paths[...], after: []) { [self] in
                if reading == latestReading { settle($0) }
            }
        }
    }

    private func collect(
        _ paths: ArraySlice<String>, after replies: [Bus.Reply], then finish: @escaping ([Bus.Reply]) -> Void
    ) {
        guard let path = paths.first else { return finish(replies) }
        bus.send(Self.properties(of: path)) { [self] in
            collect(paths.dropFirst(), after: replies + [$0], then: finish)
        }
    }

    private func settle(_ replies: [Bus.Reply]) {
        sessions = replies.compactMap(Session.init)
        let isLocked = locking != nil || sessions.contains(where: \.isLocked)
        // A sign is watched only while it may matter, since its folder is every program's.
        let signs = sessions.map(\.sign).filter { locking != nil || Files.exists($0) }
        signWatches = signs.map { FileWatch(path: $0) { [unowned self] in read() } }
        // While the user works in another session, the locked one may die without a signal.
        let isInDoubt = isLocked && sessions.contains { $0.isInFront && !$0.isLocked }
        secondLook =
            isInDoubt
            ? MainLoop.after(milliseconds: Self.secondLookMilliseconds) { [unowned self] in read() } : nil
        report(isLocked, sessions.count(where: \.hasSeat))
    }

    nonisolated static func properties(of path: String) -> Bus.Call {
        Bus.Endpoint(logind.name, path, "org.freedesktop.DBus.Properties")
            .call("GetAll", .string(sessionInterface))
    }

    /// The paths of this user's sessions. Each entry is (id, uid, user, seat, path).
    private static func ownPaths(in reply: Bus.Reply) -> [String] {
        let entries = (try? reply.get()[0]?.children) ?? []
        return entries.filter { $0[1]?.int == Int(getuid()) }.compactMap { $0[4]?.objectPath }
    }
}
