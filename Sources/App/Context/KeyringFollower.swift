import Access
import Keyring
import Platform
import Support
import Vault

/// Reads the keyring whenever it may have changed, without ever asking for its password.
@MainActor
package final class KeyringFollower<Value: Sendable> {
    package typealias Observer = @MainActor (KeyringState<Value>) -> Void

    private let background: BackgroundContext
    private let read: @Sendable (Context) throws -> Value
    private let observer: Observer
    private var schedule = ReadSchedule()
    private var watch: KeyringWatch?
    private var retry: Subscription?
    private let keyStore: UnlockedKeyStore
    /// Rings when the lock closes by itself.
    private var closing: Alarm?
    private var closingTime: Int?
    private var awaitingNextRead: [MainLoop.Handler] = []

    /// The first read is for the owner to ask for.
    package init(
        _ context: Context, bus: Bus, read: @escaping @Sendable (Context) throws -> Value,
        observer: @escaping Observer
    )
        throws(Failure)
    {
        background = try BackgroundContext(context, prompting: .unattended)
        self.read = read
        keyStore = context.keyStore
        self.observer = observer
        watch = KeyringWatch(bus: bus) { [unowned self] in refresh() }
        closing = try Alarm { [unowned self] in if closingTime != nil { refresh() } }
    }

    /// `finish` runs once the observer has heard of the keyring as it is now.
    package func refresh(then finish: MainLoop.Handler? = nil) {
        if let finish { awaitingNextRead.append(finish) }
        handle(.changed)
    }

    /// While paused, a change makes the state `unread`: the keyring may have locked, so its secrets must go.
    package func setPaused(_ isPaused: Bool) { handle(isPaused ? .paused : .resumed) }

    private func handle(_ event: ReadSchedule.Event) {
        switch schedule.handle(event) {
        case .read:
            retry = nil
            background.run { [read] in
                try read($0)
            } then: { [self, waiting = takeWaiting()] in
                finishRead(KeyringState($0), for: waiting)
            }
        case .retry(let milliseconds):
            retry = MainLoop.after(milliseconds: milliseconds) { [unowned self] in handle(.retryDue) }
        case .forget:
            observer(.unread)
            wipeStack()
            for finish in takeWaiting() { finish() }
        case nil: break
        }
    }

    private func finishRead(_ state: KeyringState<Value>, for waiting: [MainLoop.Handler]) {
        closingTime = keyStore.closingTime
        do {
            try closing?.set(to: closingTime)
            observer(state)
        } catch { observer(.failed(error)) }
        for finish in waiting { finish() }
        if state.value == nil { wipeStack() }
        // The watch hears when a locked or absent keyring is back. One that has failed may give no sign.
        let fault: KeyringUnavailable? = if case .unavailable(let reason) = state { reason } else { nil }
        watch?.readEnded(at: fault)
        let hasFailed = if case .failed = state { true } else { false }
        handle(.readEnded(hasFailed: hasFailed))
    }

    private func takeWaiting() -> [MainLoop.Handler] {
        defer { awaitingNextRead = [] }
        return awaitingNextRead
    }
}
