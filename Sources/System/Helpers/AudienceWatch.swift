import Platform
import Support

/// Runs checkem-audience for as long as it is wanted. While that is silent or gone, nothing is known.
@MainActor
package final class AudienceWatch {
    /// How long the first reading may keep anybody waiting.
    private static let timeoutMilliseconds = 2000
    /// A helper that leaves a question unanswered for this long hangs, and is ended.
    private static let hangMilliseconds = 4000
    /// The helper keeps its reading fresh for longer than this after a question.
    private static let freshMilliseconds = 30_000

    package private(set) var reading: AudienceHelper.Reading = .init() {
        didSet { if reading != oldValue { changed() } }
    }
    /// Why the helper cannot be started.
    package private(set) var fault: Failure?

    private let arguments: [String]
    private let changed: MainLoop.Handler
    private let ended: MainLoop.Handler
    private var helper: HelperStream<AudienceHelper.Reading>?
    private var lastLook: Int?
    private var waiting: [MainLoop.Handler] = []
    private var timeout: Subscription?
    private var hangLimit: Subscription?

    /// Without `idleSeconds` it looks for sharing alone. `ended` hears that the helper is gone.
    package init(
        idleSeconds: Int?, changed: @escaping MainLoop.Handler, ended: @escaping MainLoop.Handler = {}
    ) {
        self.ended = ended
        arguments = idleSeconds.map { ["\($0)"] } ?? []
        self.changed = changed
    }

    package var isWatching: Bool { lastLook != nil }
    package var hasHelper: Bool { helper != nil }

    /// Has the helper look now. `ready` runs at once if the reading is fresh, and else once it is.
    package func look(then ready: @escaping MainLoop.Handler = {}) {
        let now = WallClock.monotonicMilliseconds
        let isFresh = lastLook.map { now - $0 < Self.freshMilliseconds } ?? false
        lastLook = now
        if !isFresh {
            timeout = MainLoop.after(milliseconds: Self.timeoutMilliseconds) { [unowned self] in release() }
        }
        ask()
        if timeout == nil { ready() } else { waiting.append(ready) }
    }

    /// Ends the helper. It never calls back before it has returned.
    package func stop() {
        guard lastLook != nil else { return }
        lastLook = nil
        helper = nil
        hangLimit = nil
        MainLoop.post { [self] in if helper == nil { take(nil) } }
    }

    private func ask() {
        hangLimit =
            hangLimit ?? MainLoop.after(milliseconds: Self.hangMilliseconds) { [unowned self] in take(nil) }
        if let helper { return helper.poke() }
        do {
            helper = try HelperStream(AudienceHelper.name, arguments) { [unowned self] in take($0) }
            fault = nil
        } catch {
            fault = error.at("a shared screen cannot be noticed")
            MainLoop.post { [self] in take(nil) }
        }
    }

    private func take(_ new: AudienceHelper.Reading?) {
        if new == nil { helper = nil }
        hangLimit = nil
        reading = new ?? .init()
        release()
        if new == nil { ended() }
    }

    private func release() {
        let handlers = waiting
        waiting = []
        timeout = nil
        for ready in handlers { ready() }
    }
}
