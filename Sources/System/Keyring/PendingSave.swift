import Glibc
import Platform

/// Lets the provider save one write before the next. KeePassXC 2.7 acknowledges a write, starts saving
/// 150 ms later on another thread, and can crash and lose both if a second one lands meanwhile. How long
/// it takes depends on the database and the machine's load, and the bus does not say, so this waits for
/// its threads to fall quiet. Only GNOME Keyring is known to save before it answers.
struct PendingSave {
    private static let savesAfter = 160
    private static let calm = 30
    private static let patience = 15_000

    private var unsaved: (provider: Provider, since: Int)?

    mutating func wrote(to provider: Provider) {
        unsaved = provider.isGNOME ? nil : (provider, WallClock.monotonicMilliseconds)
    }

    mutating func waitUntilSaved() {
        guard let (provider, since) = unsaved else { return }
        var lastBusy = since + Self.savesAfter
        while WallClock.monotonicMilliseconds < min(lastBusy + Self.calm, since + Self.patience) {
            usleep(5000)
            if provider.isBusy { lastBusy = max(lastBusy, WallClock.monotonicMilliseconds) }
        }
        unsaved = nil
    }
}
