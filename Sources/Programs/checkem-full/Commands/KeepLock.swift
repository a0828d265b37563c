import Arguments
import Context
import Glibc
import LockKeeping
import Platform

/// Watches the lock while checkemd is not running. It is started just before the lock opens, and ends once it has closed.
enum KeepLock {
    static let command = Command(LockKeeper.command, "close the lock when the user leaves", isHidden: true) {
        _, context in
        guard !WatcherPresence.exists(in: context.locations) else { return }
        // It outlives the terminal that it was started from.
        setsid()
        try keep(context)
        // Sleep is held off for as long as we run, which gives the other programs time to drop their keys.
        usleep(500_000)
    }

    @MainActor
    private static func keep(_ context: Context) throws {
        let bus = try Bus.session()
        let keeper = try LockKeeper(context, bus: bus)
        var hasLeft = false
        var isDue = false
        let leave: MainLoop.Handler = { hasLeft = true }
        let sources =
            [
                bus.whenClosed(leave),
                MainLoop.after(milliseconds: LockKeeper.startMilliseconds) { isDue = true },
            ]
            + [SIGTERM, SIGHUP].map { MainLoop.onSignal($0, leave) }
        withExtendedLifetime(sources) {
            MainLoop.run { hasLeft || isDue || keeper.isOpen }
            MainLoop.run { hasLeft || !keeper.isOpen }
        }
        if hasLeft { keeper.close() }
    }
}
