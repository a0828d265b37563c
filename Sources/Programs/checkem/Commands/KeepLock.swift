import Arguments
import Context
import DaemonClient
import Desktop
import Glibc
import Keyring
import Platform

/// Stands in for checkemd at closing the lock, and ends once that is closed.
enum KeepLock {
    static let command = Command(LockKeeping.command, "close the lock when the user leaves", isHidden: true) {
        _, context in
        // It outlives the terminal that it was started from.
        setsid()
        let bus = try Bus.session()
        guard try bus.claim(name: LockKeeping.busName) else { return }
        var hasLeft = false
        let leave: MainLoop.Handler = { hasLeft = true }
        let alarm = try Alarm {}
        let sources: [AnyObject] =
            [AwayWatch(session: bus, left: leave), KeyringWatch(bus: bus) {}, bus.whenClosed(leave), alarm]
            + [SIGTERM, SIGHUP].map { MainLoop.onSignal($0, leave) }
        withExtendedLifetime(sources) {
            MainLoop.run {
                defer { wipeStack() }
                return hasLeft || !context.openings.isOpen
                    || (try? alarm.set(to: context.openings.closingTime)) == nil
            }
        }
        if context.openings.isOpen { try context.vault.lock.close() }
        // Sleep waits for as long as we run, and the others need a moment to hear of it.
        withExtendedLifetime(sources) { _ = usleep(500_000) }
    }
}
