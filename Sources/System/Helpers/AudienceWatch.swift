import Access
import Platform
import Support

/// Feeds `AudienceState` with readings. It runs checkem-audience from `look` until `stop`, and again if that
/// dies.
@MainActor
package final class AudienceWatch {
    /// How long the first reading may keep anybody waiting.
    private static let timeoutMilliseconds = 2000
    /// How long the helper may leave a question unanswered before it is taken to hang, and is ended.
    private static let hangMilliseconds = 4000
    /// How long a reading counts as fresh after a question. The helper keeps polling for longer than this.
    private static let freshMilliseconds = 30_000

    package private(set) var state: AudienceState = AudienceState()
    /// Why the helper cannot be started.
    package private(set) var fault: Failure?
    private let arguments: [String]
    private let changed: MainLoop.Handler
    private let retry = Retry()
    private var helper: HelperStream<AudienceReading>?
    private var lastLook: Int?
    private var waiting: [MainLoop.Handler] = []
    private var timeout: Subscription?
    private var hangLimit: Subscription?

    /// Makes a watch. Without `idleSeconds` it detects only screen sharing.
    package init(idleSeconds: Int? = nil, changed: @escaping MainLoop.Handler = {}) {
        arguments = idleSeconds.map { ["\($0)"] } ?? []
        self.changed = changed
    }

    package var isWatching: Bool { lastLook != nil }

    package func send(_ event: AudienceState.Event) {
        let before = state
        state.handle(event)
        if state != before { changed() }
    }

    /// Asks the helper for a reading. `ready` runs at once if the reading is fresh, and else once it is.
    package func look(then ready: @escaping MainLoop.Handler = {}) {
        let now = WallClock.monotonicMilliseconds
        let isFresh = lastLook.map { now - $0 < Self.freshMilliseconds } ?? false
        lastLook = now
        if !isFresh {
            timeout = MainLoop.after(milliseconds: Self.timeoutMilliseconds) { [unowned self] in
                answer(with: .sensorsFailed)
            }
        }
        ask()
        if timeout == nil { ready() } else { waiting.append(ready) }
    }

    /// Ends the helper. It never calls back before it has returned.
    package func stop() {
        guard isWatching else { return }
        lastLook = nil
        helper = nil
        hangLimit = nil
        retry.succeeded()
        MainLoop.post { [self] in if !isWatching { answer(with: .sensorsStopped) } }
    }

    private func ask() {
        hangLimit =
            hangLimit ?? MainLoop.after(milliseconds: Self.hangMilliseconds) { [unowned self] in take(nil) }
        if let helper { return helper.poke() }
        do {
            helper = try HelperStream(AudienceHelper.name, arguments) { [unowned self] in take($0) }
            fault = nil
        } catch {
            fault = error.at(.sharingUnnoticed)
            MainLoop.post { [self] in take(nil) }
        }
    }

    /// Handles a reading, or nil if the helper has gone.
    private func take(_ reading: AudienceReading?) {
        hangLimit = nil
        if reading == nil {
            helper = nil
            retry.schedule { [unowned self] in if isWatching { ask() } }
        }
        answer(with: reading.map(AudienceState.Event.read) ?? .sensorsFailed)
    }

    private func answer(with event: AudienceState.Event) {
        let handlers = waiting
        waiting = []
        timeout = nil
        send(event)
        for ready in handlers { ready() }
    }
}
