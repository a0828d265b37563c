import Access
import Context
import Keyring
import Platform
import Support

/// Keeps an `OpenVault` up to date for a program that stays, and drops it whole when the lock or the keyring closes.
/// It never asks for a password, and it keeps no note.
@MainActor
package final class VaultFollower<Value: Sendable> {
    package typealias Observer = @MainActor (KeyringState<Value>) -> Void

    private struct Reading {
        let vault: OpenVault
        let value: Value
        let revision: KeyringRevision?
        let signalsBefore: Int
    }

    /// It is the same object from one closing to the next.
    package private(set) var vault: OpenVault?
    /// The vault as it was last read. Nil if the keyring cannot show that it is unchanged since.
    package private(set) var lastRead: VaultRead?
    private let signals = VaultRead.SignalCount()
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
        watch = try VaultWatch(context, bus: bus, heard: signals.increase) { [unowned self] hasLockClosed in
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
            let signalsBefore = signals.value
            background.run { [read] context in
                // The read that follows meets any failure here too, and reports it.
                let revision = try? context.vault.revision()
                try Migrations.sealPictures(in: context)
                let vault = try context.open(quietly: true)
                let value = try read(vault, context)
                vault.dropNotes()
                context.keepRecords()
                return Reading(vault: vault, value: value, revision: revision, signalsBefore: signalsBefore)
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

    private func finishRead(_ state: KeyringState<Reading>, for waiting: [MainLoop.Handler]) {
        if let reading = state.value {
            take(reading)
        } else {
            drop(state.map(\.value))
        }
        for finish in waiting { finish() }
        // The watch hears when a locked or absent keyring is back. One that has failed may give no sign.
        let fault: KeyringUnavailable? = if case .unavailable(let reason) = state { reason } else { nil }
        watch?.readEnded(at: fault)
        let hasFailed = if case .failed = state { true } else { false }
        handle(.readEnded(hasFailed: hasFailed))
    }

    private func take(_ reading: Reading) {
        let new = reading.vault
        isLockOn = new.isLockOn
        // The lock may have closed during the read.
        guard new.allows(.searchedNames) else { return drop(.unavailable(.closed)) }
        if let vault { vault.replace(with: new) } else { vault = new }
        lastRead = reading.revision.map {
            VaultRead(
                vault: vault ?? new, revision: $0, signalsBefore: reading.signalsBefore, signals: signals)
        }
        observer(.open(reading.value))
    }

    private func drop(_ state: KeyringState<Value>) {
        lastRead = nil
        vault.take()?.replace(with: nil)
        observer(state)
        wipeStack()
    }

    private func takeWaiting() -> [MainLoop.Handler] {
        defer { awaitingNextRead = [] }
        return awaitingNextRead
    }
}
