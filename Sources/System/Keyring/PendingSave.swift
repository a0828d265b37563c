import Glibc
import Platform
import Support

/// The writes that a provider has acknowledged, and may not have saved. It does not report a failed save, so
/// the only evidence is whether its files change.
struct PendingSave {
    /// What a write changes, from the least to the most important.
    enum Change: Comparable { case attributes, value }

    private static let savesAfterMilliseconds = 160
    private static let calmMilliseconds = 30
    private static let timeoutMilliseconds = 15_000

    private let session: Session
    private let files: [String]
    private let timesBefore: [Int?]
    private let change: Change
    private var since = WallClock.monotonicMilliseconds

    /// Notes the files' times just before a write. It also covers an `earlier` write, which is saved no
    /// later.
    init(_ change: Change, to session: Session, after earlier: PendingSave?) throws(Failure) {
        try session.provider.checkRoomToSave()
        self.session = session
        self.change = max(change, earlier?.change ?? change)
        if let earlier, change == .attributes, earlier.change > change,
            session.provider.quirks.files != session.provider.quirks.attributeFiles
        {
            // These attributes go to a file of their own, so the earlier write is still the one to wait for.
            files = earlier.files
            timesBefore = earlier.timesBefore
        } else {
            files =
                change == .attributes ? session.provider.quirks.attributeFiles : session.provider.quirks.files
            timesBefore = files.map { Files.facts(of: $0)?.modified }
        }
    }

    mutating func wrote() { since = WallClock.monotonicMilliseconds }

    /// Waits until the provider's threads are at rest. One that saves on another thread can crash and lose
    /// two writes, if the second lands meanwhile.
    func waitUntilQuiet() {
        guard session.provider.quirks.millisecondsToSave != nil else { return }
        var lastBusy = since + Self.savesAfterMilliseconds
        while WallClock.monotonicMilliseconds
            < min(lastBusy + Self.calmMilliseconds, since + Self.timeoutMilliseconds)
        {
            usleep(5000)
            if session.provider.isBusy { lastBusy = max(lastBusy, WallClock.monotonicMilliseconds) }
        }
    }

    /// Waits until the provider's files change. Returns a warning if they do not.
    func waitUntilSaved() -> Failure? {
        let provider = session.provider
        guard let timeout = provider.quirks.millisecondsToSave else { return nil }
        waitUntilQuiet()
        // A provider that cannot be hurried saves in its own time, which is waited for below.
        try? provider.quirks.saveNow(in: session)
        let end = WallClock.monotonicMilliseconds + timeout
        while files.map({ Files.facts(of: $0)?.modified }) == timesBefore {
            guard !files.isEmpty, WallClock.monotonicMilliseconds < end else {
                let program = provider.program?.printable ?? ""
                return files.isEmpty
                    ? Failure(.saveUnconfirmed, ["program": program])
                    : Failure(.saveOverdue, ["program": program])
            }
            usleep(20_000)
        }
        return nil
    }
}
