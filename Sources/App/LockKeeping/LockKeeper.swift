import Config
import Context
import Desktop
import Glibc
import Platform
import Support
import Vault

/// Closes the lock when the user leaves, when the login that opened it ends, and when its time is up. The lock is
/// open only while a process has one of these: checkemd, or else `checkem keep-lock`.
@MainActor
package final class LockKeeper {
    package nonisolated static let command: String = "keep-lock"
    /// How long a process that has just been started may take to watch, and the lock to open after that.
    package nonisolated static let startMilliseconds: Int = 20_000

    private let context: Context
    private let bus: Bus
    private let presence: WatcherPresence
    private var watch: LockWatch?
    private var whileOpen: [AnyObject?] = []
    /// What `whileOpen` was set up for.
    private var opener: (login: String?, isRemote: Bool)?

    package init(_ context: Context, bus: Bus) throws(Failure) {
        self.context = context
        self.bus = bus
        // The user may have left while nobody watched.
        if !WatcherPresence.exists(in: context.locations) { try context.vault.lock.keyStore.end() }
        presence = try WatcherPresence(context.locations)
        watch = try LockWatch(context.locations) { [unowned self] in follow() }
        follow()
    }

    package var isOpen: Bool { watch?.isOpen == true }

    /// Starts `checkem keep-lock` unless a process watches already. Returns this process's login.
    @Sendable
    package nonisolated static func ensure(in locations: Locations) throws -> String? {
        if !WatcherPresence.exists(in: locations) { try Subprocess.detach([Paths.command, command]) }
        let deadline = WallClock.monotonicMilliseconds + startMilliseconds
        while !WatcherPresence.exists(in: locations) {
            guard WallClock.monotonicMilliseconds < deadline else { throw Failure(.noLockKeeper) }
            usleep(2000)
        }
        return LoginWatch.ownLogin()
    }

    package func close() {
        guard keys.mayBeOpen else { return }
        do { try context.lock.close() } catch { context.warn(Failure(error)) }
    }

    private var keys: UnlockedKeyStore { context.vault.lock.keyStore }

    private func follow() {
        guard isOpen else {
            whileOpen = []
            opener = nil
            // The keys outlast a lock whose time has run out.
            if !keys.isOpen { close() }
            return
        }
        let new = (login: keys.login, isRemote: keys.isRemote)
        if let opener, opener == new { return }
        opener = new
        let leave: MainLoop.Handler = { [weak self] in self?.close() }
        whileOpen = [
            AwayWatch(session: bus, isRemote: new.isRemote, left: leave),
            new.login.flatMap { LoginWatch($0, ended: leave) },
            FileWatch(path: context.configFile.path) { [unowned self] in tighten() },
        ]
        // The file may have changed since the lock opened.
        tighten()
    }

    private func tighten() {
        do { try keys.limit(to: context.configFile.read().config.lock.after) } catch {
            context.warn(error)
            close()
        }
    }
}
