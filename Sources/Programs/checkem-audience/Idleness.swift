import Glibc
import Platform

/// Follows whether the user is idle, by asking GNOME, or else the Wayland compositor or the X server.
@MainActor
final class Idleness {
    private enum Source {
        case mutter
        /// A thread follows the display. The value is its last report, or nil before the first.
        case display(isIdle: Bool??)
    }

    private static let mutter = Bus.Endpoint(
        "org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core")

    /// A service starts before the compositor, so only the user manager knows the current display.
    private let displays = SessionEnvironment(["WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY"])
    private let seconds: Int
    private let bus: Bus
    private let report: @MainActor (Bool?) -> Void
    private var source = Source.mutter
    private var isAwaitingReturn = false
    private var returns: Subscription?

    init(seconds: Int, bus: Bus, report: @escaping @MainActor (Bool?) -> Void) {
        self.seconds = seconds
        self.bus = bus
        self.report = report
        returns = bus.subscribe(interface: Self.mutter.interface, member: "WatchFired") { [unowned self] _ in
            isAwaitingReturn = false
            look()
        }
    }

    func look() {
        switch source {
        case .mutter: bus.send(Self.mutter.call("GetIdletime").timeout(seconds: 2)) { self.takeIdleTime($0) }
        case .display(let isIdle): isIdle.map(report)
        }
    }

    private func takeIdleTime(_ reply: Bus.Reply) {
        guard case .mutter = source else { return }
        guard let milliseconds = try? reply.get()[0]?.int else { return followDisplay() }
        let isIdle = milliseconds >= seconds * 1000
        if isIdle && !isAwaitingReturn {
            isAwaitingReturn = true
            // The user may have come back just before the watch began.
            bus.send(Self.mutter.call("AddUserActiveWatch")) { _ in self.look() }
        }
        guard isIdle else { return report(false) }
        // A call or a film holds idleness off. Elsewhere the compositor allows for that, but GNOME's count runs on.
        GnomeSession.askIfKeptAwake(on: bus) { [self] in if isAwaitingReturn { report($0 != true) } }
    }

    private func followDisplay() {
        source = .display(isIdle: .none)
        displays.adopt(over: bus) { [self] in startThread() }
    }

    /// Follows the display on a thread, since its library blocks, and for ever on a frozen server.
    private func startThread() {
        // Xwayland sees only the input to its own windows.
        let follow = environment("WAYLAND_DISPLAY") == nil ? followXIdleness : followWaylandIdleness
        inBackground { [self, seconds] in
            follow(seconds) { isIdle in MainLoop.post { self.displaySaid(isIdle) } }
        } then: { [self] _ in
            displaySaid(nil)
        }
    }

    private func displaySaid(_ isIdle: Bool?) {
        source = .display(isIdle: .some(isIdle))
        report(isIdle)
    }
}
