import Access
import Platform

/// Says when the keyring may read differently. Providers disagree on which signal means what (locking
/// is `ItemChanged` to one and `ItemDeleted` to another), so any signal will do, debounced.
@MainActor
package final class KeyringWatch {
    private static let lookEveryMilliseconds = 2000

    /// How long to wait before each further look at a provider that has its name and no keyring.
    private static let startingMilliseconds = [500, 1000, 2000, 4000, 8000, 16_000, 32_000]

    private let bus: Bus
    private let settled: Debouncer
    private let subscriptions: [Subscription]
    /// The watches and timers that wait for the present fault to end.
    private var recoveryWatches: [AnyObject] = []
    /// Counts the reads, so that a late answer cannot keep old polling going.
    private var latestRead = 0
    /// The provider that was last found without a keyring, and how often.
    private var starting: (owner: String, looks: Int)?

    /// `heard` is called at once for each signal, and `changed` when they have settled.
    package init(bus: Bus, heard: @escaping MainLoop.Handler, changed: @escaping MainLoop.Handler) {
        let settled = Debouncer(changed)
        let hear: MainLoop.Handler = {
            heard()
            settled.poke()
        }
        self.bus = bus
        self.settled = settled
        subscriptions = [
            bus.watch(name: Keyring.busName) { _ in hear() },
            bus.subscribe(interface: Keyring.news.interface) { _ in hear() },
            bus.subscribe(sender: Keyring.busName) { signal in
                let isNews = signal.path.hasPrefix("/org/freedesktop/secrets") && signal.member != "Completed"
                if isNews || signal.member == "walletOpened" { hear() }
            },
        ]
    }

    /// Takes the result of a read. Call it after each one, since some faults end without a signal from the
    /// keyring.
    package func readEnded(at fault: KeyringUnavailable?) {
        latestRead += 1
        recoveryWatches = []
        switch fault {
        case .absent:
            watchForSession()
            waitForStart()
        case .locked where unlocksUnannounced: lookAgainSoon()
        default: break
        }
    }

    private var unlocksUnannounced: Bool {
        // Without a bus there is nothing to look at.
        (try? bus.owner(of: Keyring.busName)).map { Provider(owner: $0, on: bus).quirks.unlocksUnannounced }
            ?? false
    }

    /// Watches for a login, which may bring a keyring that can be started.
    private func watchForSession() {
        let poke: MainLoop.Handler = { [settled] in settled.poke() }
        recoveryWatches = [
            bus.watch(name: ProviderStarter.desktopSign) { if $0 { poke() } },
            FileWatch(path: GNOMEKeyring.controlSocket, changed: poke),
        ]
    }

    /// oo7-daemon takes its name before it opens its keyrings, and then sends no signal.
    private func waitForStart() {
        // Without a bus there is nothing to wait for.
        guard let owner = try? bus.owner(of: Keyring.busName) else { return }
        let looks = starting.flatMap { $0.owner == owner ? $0.looks : nil } ?? 0
        guard looks < Self.startingMilliseconds.count else { return }
        starting = (owner, looks + 1)
        recoveryWatches.append(MainLoop.after(milliseconds: Self.startingMilliseconds[looks], settled.poke))
    }

    private func lookAgainSoon() {
        recoveryWatches = [
            MainLoop.after(milliseconds: Self.lookEveryMilliseconds) { [unowned self] in look() }
        ]
    }

    private func look() {
        let read = latestRead
        let service = Session.endpoint("Service", of: Keyring.busName)
        let home = Session.endpoint("Collection", of: Keyring.busName, at: "\(Session.root)/aliases/default")
        bus.send(service.call("SearchItems", .strings(["application": "checkem"]))) {
            [self] search in
            bus.send(home.get("Locked")) { [self] isLocked in
                guard read == latestRead else { return }
                let hasNoLockedItems = (try? search.get()[1]?.children.isEmpty) == true
                let isOpen = hasNoLockedItems && (try? isLocked.get()[0]?.bool) == false
                if isOpen { settled.poke() } else { lookAgainSoon() }
            }
        }
    }
}
