import Arguments
import Context
import DaemonClient
import Desktop
import Glibc
import Platform

/// Stands in for checkemd at closing the lock, and ends once somebody has closed it.
enum KeepLock {
    static let command = Command(LockKeeping.command, "close the lock when the user leaves", isHidden: true) {
        _, context in
        // It outlives the terminal that it was started from.
        setsid()
        let bus = try Bus.session()
        guard try bus.claim(name: LockKeeping.busName) else { return }
        var hasLeft = false
        let leave: MainLoop.Handler = { hasLeft = true }
        let lock = try LockWatch(context.locations) {}
        let away = AwayWatch(session: bus, isRemote: context.lock.isRemote, left: leave)
        let sources: [AnyObject] =
            [away, bus.whenClosed(leave)]
            + [SIGTERM, SIGHUP].map { MainLoop.onSignal($0, leave) }
        try withExtendedLifetime(sources) {
            MainLoop.run { hasLeft || !lock.isOpen }
            // The next opening needs a keeper of its own.
            _ = try? bus.call(Bus.Endpoint.bus.call("ReleaseName", .string(LockKeeping.busName)))
            // The file outlasts a lock whose time has run out.
            if hasLeft || context.lock.mayBeOpen && !context.lock.isOpen { try context.lock.close() }
            // Sleep waits for as long as we run, and the others need a moment to hear of it.
            usleep(500_000)
        }
    }
}
