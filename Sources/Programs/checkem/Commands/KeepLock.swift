import Arguments
import Context
import DaemonClient
import Desktop
import Glibc
import Platform

/// Closes the lock when the user leaves, while checkemd is not running. It ends once the lock has closed.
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
            // The name is released now, so that the next unlock can start a new keeper.
            _ = try? bus.call(Bus.Endpoint.bus.call("ReleaseName", .string(LockKeeping.busName)))
            // The file outlasts a lock whose time has run out.
            if hasLeft || context.lock.mayBeOpen && !context.lock.isOpen { try context.lock.close() }
            // We hold off sleep for as long as we run, which gives the other programs time to drop their keys.
            usleep(500_000)
        }
    }
}
