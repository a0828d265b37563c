import Access
import Browsers
import Context
import DaemonClient
import Desktop
import Glibc
import LockKeeping
import Picking
import Platform
import Support
import Wording

// The extension's host, which the browser starts. It stays connected, so that KeePassXC asks about it only once. It holds
// no key between two requests, and each meets the lock as it is then.

@MainActor
func serve() throws {
    var dependencies = Context.Dependencies { Journal.log(.warning, "warning", $0) }
    dependencies.watchLock = LockKeeper.ensure
    dependencies.asksDaemon = true
    dependencies.startService = ServiceUnit.ensure
    dependencies.isSeenByOthers = { MainActor.assumeIsolated(ScreenSharing.lookNow) }
    let context = Context(dependencies, prompting: .interactive)
    while let request = try Channel.nextRequest() {
        guard request.isRepeated != true else {
            Picker.raise()
            return try Channel.send(.done)
        }
        var news = try Filling(request, in: context).run()
        try Channel.send(.done)
        context.keepRecords()
        wipeStack()
        news?.nextJob = STDIN_FILENO
        news?.show(warn: context.warn)
        do { try BrowserSetup(context.locations).updateAfterUpgrade() } catch { context.warn(Failure(error)) }
    }
}

guard isatty(STDIN_FILENO) == 0 else {
    print("checkem-browser is started by the browser's extension, which \"checkem setup browser\" installs")
    exit(2)
}
do {
    try reserveStandardDescriptors()
    try forbidCoreDumps()
    Journal.wording = \.logLine
    try serve()
} catch {
    let failure = (error as? Channel.Broken)?.failure ?? Failure(error)
    Journal.log(.error, "browser", failure)
    // If this cannot be written either, the browser has gone.
    try? Channel.send(.error(message: failure.statement.localized))
    exit(1)
}
