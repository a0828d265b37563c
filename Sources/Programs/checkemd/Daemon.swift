import Announcing
import DaemonClient
import Desktop
import Glibc
import OTP
import Platform
import Schedule
import Support
import Vault
import Workflows

/// checkemd: turns what happens on the desktop into the planner's events, and answers for itself on the bus.
@MainActor
final class Daemon {
    private let bus: Bus
    private let configFile = ConfigFile()
    private let notifier: Notifier
    private let announcer: Announcer
    private let vault: BackgroundVault
    private var keyring: KeyringFollower<Loaded<[Account]>>?
    /// Watches and subscriptions, which call back for as long as they are held.
    private var sources: [AnyObject] = []

    private var keyringState = KeyringState<Loaded<[Account]>>.unread
    private var loggedWarnings: [String] = []
    private var statusLine = ""
    private var ending: Result<Void, Failure>?

    /// Returns when asked to stop, and throws when systemd should start it anew.
    static func run() throws {
        try forbidCoreDumps()
        let bus = try Bus.session()
        guard try bus.claim(name: DaemonInterface.endpoint.name) else {
            throw Failure("checkemd is already running", hint: "\"checkem status\" says what it is doing")
        }
        let daemon = try Daemon(bus: bus)
        MainLoop.run { daemon.ending != nil || daemon.announcer.failure != nil }
        ServiceManager.report("STOPPING=1")
        daemon.notifier.withdrawAll()
        try daemon.ending?.get()
        if let failure = daemon.announcer.failure { throw failure }
    }

    private init(bus: Bus) throws {
        self.bus = bus
        vault = try BackgroundVault(.unattended)
        weak var announcer: Announcer?
        notifier = try Notifier(bus: bus) { announcer?.send(.serverAppeared) }
        let presenter = DesktopPresenter(notifier: notifier)
        self.announcer = try Announcer(presenter: presenter, ledger: LedgerFile.load(), save: LedgerFile.save)
        announcer = self.announcer
        presenter.collect = { [unowned self] in clicked($0) }

        try followProcess()
        try followMachine()
        sources.append(try watch(configFile.path) { [unowned self] in reload() })
        reload()
        keyring = try KeyringFollower(bus: bus) {
            try $0.accounts()
        } observer: { [unowned self] in
            keyringWasRead($0)
        }
        keyring?.refresh()
        self.announcer.changed = { [unowned self] in publishStatus() }
        ServiceManager.report("READY=1\nSTATUS=reading the keyring")
    }

    private func followProcess() throws {
        sources += [SIGTERM, SIGINT].map { MainLoop.onSignal($0) { [unowned self] in ending = .success(()) } }
        sources += [
            MainLoop.onSignal(SIGHUP) { [unowned self] in reload() },
            bus.whenClosed { [unowned self] in
                ending = ending ?? .failure(Failure("the session bus has gone away"))
            },
            try bus.serve(DaemonInterface.endpoint, introspection: DaemonInterface.introspection) {
                [unowned self] request in
                if request.method == "Status" { return request.reply(status.variant) }
                keyring?.refresh()
                if let failure = reload() { request.fail(failure) } else { request.reply() }
            },
        ]
    }

    private func followMachine() throws {
        var system: Bus?
        do { system = try Bus.system() } catch {
            Journal.log(.info, "logind", "going on without logind: \(error)")
        }
        sources += [
            ScreenLock(session: bus, system: system) { [unowned self] in
                announcer.send(.screenLockChanged(isLocked: $0))
            },
            try watch("/etc/localtime") { [unowned self] in announcer.send(.timeZoneChanged(.system())) },
        ]
    }

    private func watch(_ path: String, changed: @escaping MainLoop.Handler) throws(Failure) -> FileWatch {
        try FileWatch(path: path, changed: changed) { Journal.log(.warning, "watch", $0) }
    }

    /// The one way in for the config: at start-up, after a save, and on `systemctl reload`.
    @discardableResult
    private func reload() -> Failure? {
        defer { logNewWarnings() }
        do {
            announcer.send(.configLoaded(try configFile.load()))
            Journal.log(
                .info, "config",
                "read the config: \((announcer.planner.rules?.table.kinds.count ?? 0).counted("kind")) on")
            return nil
        } catch {
            Journal.log(.error, "config", error)
            announcer.send(.configBroke(cause: error.message))
            return error
        }
    }

    private func keyringWasRead(_ state: KeyringState<Loaded<[Account]>>) {
        keyringState = state
        announcer.send(accounts.map(Planner.Event.keyringRead) ?? .keyringClosed)
        if accounts != nil { collectClicks() }
        logNewWarnings()
    }

    private var accounts: [Account]? { keyringState.value?.value }

    private func clicked(_ get: Sighting) {
        do { try Clicks.record(get) } catch { Journal.log(.error, "collect", error) }
        collectClicks()
    }

    private func collectClicks() {
        guard Clicks.arePending, let rules = announcer.planner.rules else { return }
        let kinds = rules.table.kinds + rules.config.catalogue.kinds
        vault.run {
            try Clicks.collect(into: $0, kinds: kinds)
        } then: { result in
            switch result {
            case .success(let count): Journal.log(.info, "collect", "collected \(count.counted("GET"))")
            case .failure(let error):
                Journal.log(.warning, "collect", Failure(error).at("a catch is waiting"))
            }
        }
    }

    private var warnings: [String] {
        var problems = keyringState.value?.problems ?? []
        if case .failed(let failure) = keyringState { problems.append(failure) }
        return problems.map(\.message) + (announcer.planner.rules?.config.warnings(for: accounts) ?? [])
    }

    private func logNewWarnings() {
        let current = warnings
        for warning in Set(current).subtracting(loggedWarnings).sorted() {
            Journal.log(.warning, "accounts", warning)
        }
        loggedWarnings = current
    }

    /// The part of the status that is cheap to tell.
    private var briefStatus: DaemonStatus {
        var status = DaemonStatus()
        status.keyring =
            switch keyringState {
            case .open: "open"
            // Until the first read ends, the keyring may be asking the user for access.
            case .unread: "locked"
            case .unavailable(let reason): reason.rawValue
            case .failed: "absent"
            }
        status.accounts = accounts?.count ?? 0
        status.scheduled = announcer.planner.scheduled
        status.configError = announcer.planner.configError
        return status
    }

    private var status: DaemonStatus {
        var status = briefStatus
        status.isSearching = announcer.planner.isSearching
        status.recomputes = announcer.planner.recomputes
        status.kernel = announcer.kernel.rawValue
        status.warnings = loggedWarnings
        if let rules = announcer.planner.rules {
            status.horizonDays = rules.config.horizonDays
            status.popupsPerDay = rules.popupsPerDay(for: accounts ?? [])
        }
        return status
    }

    private func publishStatus() {
        guard !announcer.planner.isSearching, case let line = briefStatus.summary, line != statusLine else {
            return
        }
        statusLine = line
        ServiceManager.report("STATUS=\(line)")
        Journal.log(.info, "status", line)
    }
}
