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
        let away = AwayWatch(session: bus, isRemote: context.keyStore.isRemote, left: leave)
        let sources: [AnyObject] =
            [away, FileWatch(path: context.locations.path(of: .unlockedKeys)) {}, bus.whenClosed(leave)]
            + [SIGTERM, SIGHUP].map { MainLoop.onSignal($0, leave) }
        try withExtendedLifetime(sources) {
            MainLoop.run { hasLeft || !context.keyStore.mayBeOpen }
            // The next opening needs a keeper of its own.
            _ = try? bus.call(Bus.Endpoint.bus.call("ReleaseName", .string(LockKeeping.busName)))
            if hasLeft { try context.vault.lock.close() }
            // Sleep waits for as long as we run, and the others need a moment to hear of it.
            usleep(500_000)
        }
    }
}
