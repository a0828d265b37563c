import Accounts
import Config
import Context
import Desktop
import Gets
import Platform
import Schedule
import Support

/// Closes the lock when the user leaves, has them asked for its password, and says when it is waiting or needed.
@MainActor
final class AutoLock {
    /// How long after a click the password may take, for its GET still to be collected.
    private static let timeoutSeconds = 600

    private let context: Context
    private let bus: Bus
    private let tell: @MainActor (Planner.Event) -> Void
    private var away: AwayWatch?
    private var keyStore: FileWatch?
    private var clickedInstant: Int?
    private var isFirstRead = true

    init(_ context: Context, bus: Bus, tell: @escaping @MainActor (Planner.Event) -> Void) {
        self.context = context
        self.bus = bus
        self.tell = tell
        keyStore = FileWatch(path: context.locations.path(of: .unlockedKeys)) { [unowned self] in
            watchWhileOpen()
        }
        watchWhileOpen()
    }

    private func watchWhileOpen() {
        if !context.keyStore.mayBeOpen {
            away = nil
        } else if away == nil {
            away = AwayWatch(session: bus, isRemote: context.keyStore.isRemote) { [unowned self] in close() }
        }
    }

    func keyringWasRead(_ state: KeyringState<KeyringContents>) {
        if case .unavailable(.closed) = state, isFirstRead {
            let lines = ["Click to unlock it, and hear of your GETs."]
            tellOnce(
                StatusPopup(.lock, "\(Product.name) is locked", lines), marker: .waitingTold)
        }
        guard let contents = state.value else { return }
        isFirstRead = false
        tell(.statusWithdrawn(.lock))
        guard contents.isInClear else { return tell(.statusWithdrawn(.plainKeyring)) }
        let lines = ["Your keyring has no password.", "Turn on the lock in \(Product.name) to seal them."]
        tellOnce(
            StatusPopup(.plainKeyring, "Your keys lie on the disk as plain text", lines),
            marker: .plainKeyringTold)
    }

    /// After a click. The command asks, so that the password never enters the daemon.
    func askForPassword(forGetAt instant: Int?, token: String?) {
        clickedInstant = instant
        Launcher.launch(
            [Paths.command, "unlock", "--dialog"], activationToken: token)
    }

    /// The GETs whose popup was clicked before the lock opened.
    func takeClickedGets(among accounts: [Account], under rules: Rules?) -> [KeylessGet] {
        guard let instant = clickedInstant.take(), let rules, context.now - instant < Self.timeoutSeconds
        else { return [] }
        do {
            return try rules.judge(among: accounts, in: .system()).liveGets(at: instant)
                .filter { $0.time == instant && !rules.config.notify.mutes($0.account) }.map(KeylessGet.init)
        } catch {
            Journal.log(.warning, "collect", error)
            return []
        }
    }

    func close() {
        guard context.keyStore.mayBeOpen else { return }
        do { try context.vault.lock.close() } catch { Journal.log(.error, "lock", error) }
    }

    private func tellOnce(_ popup: StatusPopup, marker name: StateName) {
        let marker = context.locations.marker(name)
        guard !marker.exists else { return }
        do { try marker.write("") } catch { return Journal.log(.warning, "lock", error) }
        tell(.statusPosted(popup))
    }
}
