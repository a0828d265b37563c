import Access
import Config
import Context
import Desktop
import Gets
import LockKeeping
import OpenVault
import Platform
import Schedule
import Support

/// Keeps the lock, has the user asked for its password, and says when it is waiting or needed.
@MainActor
final class AutoLock {
    /// How long after a click the password may take, for its GET still to be collected.
    private static let timeoutSeconds = 600

    private let context: Context
    /// Nil if the runtime folder cannot be written to. The lock then cannot open, but popups go on.
    private var keeper: LockKeeper?
    private let tell: @MainActor (Planner.Event) -> Void

    private var clickedInstant: Int?
    private var isFirstRead = true

    init(_ context: Context, bus: Bus, tell: @escaping @MainActor (Planner.Event) -> Void) {
        self.context = context
        self.tell = tell
        do { keeper = try LockKeeper(context, bus: bus) } catch { Journal.log(.warning, "lock", error) }
    }

    func keyringWasRead(_ state: KeyringState<VaultSummary>) {
        if case .unavailable(.closed) = state, isFirstRead {
            let lines: [Message] = ["Click to unlock it, and hear of your GETs."]
            tellOnce(
                StatusPopup(.lock, title: "Check 'em is locked", body: lines), marker: .waitingTold)
        }
        guard let contents = state.value else { return }
        isFirstRead = false
        tell(.statusWithdrawn(.lock))
        guard contents.isInClear else { return tell(.statusWithdrawn(.plainKeyring)) }
        let lines: [Message] = [
            "Your keyring has no password.", "Turn on the lock in Check 'em to seal your keys.",
        ]
        tellOnce(
            StatusPopup(.plainKeyring, title: "Your keys lie on the disk as plain text", body: lines),
            marker: .plainKeyringTold)
    }

    /// Has the command ask for the password after a click, so that the password never enters the daemon.
    func askForPassword(forGetAt instant: Int?, token: String?) {
        clickedInstant = instant
        Launcher.launch(
            [Paths.command, "unlock", "--dialog"], activationToken: token)
    }

    /// The GETs whose popup was clicked before the lock opened.
    func takeClickedGets(in vault: OpenVault, under rules: Rules?) -> [KeylessGet] {
        guard let instant = clickedInstant.take(), let rules, context.now - instant < Self.timeoutSeconds
        else { return [] }
        do {
            return try vault.liveGets(under: rules, at: instant).filter {
                !rules.config.notify.mutes($0.account)
            }
            .compactMap(\.shown).filter { $0.time == instant }
        } catch {
            Journal.log(.warning, "collect", error)
            return []
        }
    }

    func close() { keeper?.close() }

    private func tellOnce(_ popup: StatusPopup, marker name: StateName) {
        let marker = context.locations.marker(name)
        guard !marker.exists else { return }
        do { try marker.write("") } catch { return Journal.log(.warning, "lock", error) }
        tell(.statusPosted(popup))
    }
}
