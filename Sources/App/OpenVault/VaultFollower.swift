import Access
import Context
import Platform
import Support

/// Keeps an `OpenVault` up to date for a program that stays, and drops it whole when the lock or the keyring closes.
/// It never asks for a password, and it keeps no note.
@MainActor
package final class VaultFollower<Value: Sendable> {
    package typealias Observer = @MainActor (KeyringState<Value>) -> Void

    /// It is the same object from one closing to the next.
    package private(set) var vault: OpenVault?
    private let background: BackgroundContext
    private let read: @Sendable (OpenVault, Context) throws -> Value
    private let observer: Observer
    private var schedule = ReadSchedule()
    private var watch: VaultWatch?
    private var retry: Subscription?
    /// Whether the lock was on at the last read.
    private var isLockOn = false
    private var awaitingNextRead: [MainLoop.Handler] = []

    /// `read` adds whatever else the program needs to know. The first read is for the owner to ask for.
    package init(
        _ context: Context, bus: Bus,
        read: @escaping @Sendable (OpenVault, Context) throws -> Value, observer: @escaping Observer
    ) throws(Failure) {
        background = try BackgroundContext(context, prompting: .unattended)
        self.read = read
        self.observer = observer
        watch = try VaultWatch(context, bus: bus) { [unowned self] hasLockClosed in
            if hasLockClosed && isLockOn { drop(.unavailable(.closed)) }
            refresh()
        }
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
            background.run { [read] context in
                try Migrations.sealPictures(in: context)
                let vault = try context.open(quietly: true)
                let value = try read(vault, context)
                vault.dropNotes()
                context.keepRecords()
                return (vault, value)
            } then: { [self, waiting = takeWaiting()] in
                finishRead(KeyringState($0), for: waiting)
            }
        case .retry(let milliseconds):
            retry = MainLoop.after(milliseconds: milliseconds) { [unowned self] in handle(.retryDue) }
        case .forget:
            drop(.unread)
            for finish in takeWaiting() { finish() }
        case nil: break
        }
    }

    private func finishRead(_ state: KeyringState<(OpenVault, Value)>, for waiting: [MainLoop.Handler]) {
        if let (new, value) = state.value {
            take(new, value)
        } else {
            drop(state.map(\.1))
        }
        for finish in waiting { finish() }
        // The watch hears when a locked or absent keyring is back. One that has failed may give no sign.
        let fault: KeyringUnavailable? = if case .unavailable(let reason) = state { reason } else { nil }
        watch?.readEnded(at: fault)
        let hasFailed = if case .failed = state { true } else { false }
        handle(.readEnded(hasFailed: hasFailed))
    }

    private func take(_ new: OpenVault, _ value: Value) {
        isLockOn = new.isLockOn
        // The lock may have closed during the read.
        guard new.allows(.searchedNames) else { return drop(.unavailable(.closed)) }
        if let vault { vault.replace(with: new) } else { vault = new }
        observer(.open(value))
    }

    private func drop(_ state: KeyringState<Value>) {
        vault.take()?.replace(with: nil)
        observer(state)
        wipeStack()
    }

    private func takeWaiting() -> [MainLoop.Handler] {
        defer { awaitingNextRead = [] }
        return awaitingNextRead
    }
}
