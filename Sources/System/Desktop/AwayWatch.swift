import Glibc
import Identity
import Platform
import Support

/// Says when the user leaves: the screen locks, the machine is about to sleep, or a session at a seat ends.
@MainActor
package final class AwayWatch {
    /// How long sleep waits afterwards, so that every program has wiped its keys.
    private static let sleepDelayMilliseconds = 800
    /// The timer that delays sleep. It is static, since the watch is usually released when the user leaves.
    private static var delayedSleep: Subscription?

    private let left: MainLoop.Handler
    private var screen: ScreenLock?
    private var lockers: BareLockers?
    private var seats = 0
    private var wasLocked = false
    private var sleep: Subscription?
    private var inhibitor: Subscription?

    /// Starts watching. Unless the user `isRemote`, a screen that is locked already counts too.
    package init(session: Bus, isRemote: Bool, left: @escaping MainLoop.Handler) {
        self.left = left
        lockers = BareLockers { [unowned self] _ in screenChanged() }
        lockers?.look()
        screen = ScreenLock(session: session) { [weak self] in self?.screenChanged() }
        seats = screen?.seats ?? 0
        wasLocked = isLocked
        if wasLocked && !isRemote { MainLoop.post(left) }
        // Without logind there is no notice of sleep.
        guard let system = try? Bus.system() else { return }
        let logind = LoginSessions.logind
        sleep = system.subscribe(sender: logind.name, member: "PrepareForSleep") { [weak self] in
            if $0.arguments[0]?.bool == true { self?.sleepIsComing() }
        }
        let reason = [
            Variant.string("sleep"), .string(Product.name), .string(Message("Closing the lock").text),
            .string("delay"),
        ]
        do {
            let number = try system.descriptor(
                from: logind.call("Inhibit", arguments: reason).timeout(seconds: 2))
            inhibitor = Subscription { close(number) }
        } catch { Journal.log(.info, "logind", error.failure.at(.cannotDelaySleep)) }
    }

    private var isLocked: Bool { lockers?.isLocked == true || screen?.isLocked == true }

    private func screenChanged() {
        guard let screen else { return }
        let hasLeft = isLocked && !wasLocked || screen.seats < seats
        wasLocked = isLocked
        seats = screen.seats
        if hasLeft { MainLoop.post(left) }
    }

    private func sleepIsComing() {
        Self.delayedSleep = MainLoop.after(milliseconds: Self.sleepDelayMilliseconds) {
            [inhibitor = inhibitor.take()] in
            withExtendedLifetime(inhibitor) { Self.delayedSleep = nil }
        }
        MainLoop.post(left)
    }
}
