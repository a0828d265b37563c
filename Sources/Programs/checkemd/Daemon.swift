import Accounts
import Announcing
import Codes
import Config
import Context
import DaemonClient
import Desktop
import Gets
import Glibc
import Platform
import Schedule
import Support

/// checkemd: turns what happens on the desktop into the planner's events, and answers for itself on the bus.
@MainActor
final class Daemon {
    private let bus: Bus
    private let configFile = ConfigFile()
    private let ledgerFile = LedgerFile()
    private let notifier: Notifier
    private let presenter: DesktopPresenter
    private let announcer: Announcer
    private let clicks: ClickCollector
    private let limitQuestion: LimitQuestion
    private let messenger: Messenger
    private let keeper: Keeper
    private var pauseFault: Failure?
    private let statusLog = StatusLog()
    private var keyring: KeyringFollower<KeyringContents>?
    private var keyringState = KeyringState<KeyringContents>.unread
    private var screenLock: LockFollower?
    private var fileWatches: [FileWatch] = []
    /// They call back for as long as they are held.
    private var sources: [AnyObject] = []
    /// What is odd but no fault. Kept, since working it out is too slow for every event.
    private var remarks: [String] = []
    private var ending: Result<Void, Failure>?

    /// Returns when asked to stop, and throws when systemd should start it anew.
    static func run() throws {
        try reserveStandardDescriptors()
        try forbidCoreDumps()
        let bus = try Bus.session()
        // Whoever sees the name may call at once. Their call waits for the main loop, and so for the daemon.
        weak var answerer: Daemon?
        let service = try bus.serve(DaemonInterface.endpoint, introspection: DaemonInterface.introspection) {
            answerer?.answer($0)
        }
        guard try bus.claim(name: DaemonInterface.endpoint.name) else {
            throw Failure("checkemd is already running", hint: "\"checkem status\" says what it is doing")
        }
        let daemon = try Daemon(bus: bus)
        answerer = daemon
        withExtendedLifetime(service) {
            MainLoop.run { daemon.ending != nil || daemon.announcer.failure != nil }
        }
        ServiceManager.report("STOPPING=1")
        daemon.notifier.withdrawAll()
        try daemon.ending?.get()
        if let failure = daemon.announcer.failure { throw failure }
    }

    private init(bus: Bus) throws {
        self.bus = bus
        notifier = try Notifier(bus: bus)
        messenger = Messenger(notifier: notifier)
        keeper = try Keeper(messenger: messenger)
        presenter = DesktopPresenter(notifier: notifier, messenger: messenger)
        announcer = try Announcer(presenter: presenter, ledgerStore: ledgerFile)
        clicks = try ClickCollector { [announcer] in announcer.planner.rules }
        limitQuestion = LimitQuestion(messenger: messenger) { [announcer] in
            announcer.send(.limitOfferChanged($0))
        }
        presenter.collect = clicks.collect
        presenter.limitQuestion = limitQuestion
        clicks.answer = { [unowned self] in
            presenter.answerClick($0, showsKind: announcer.planner.rules?.config.notify.showCode == true)
        }

        followProcess()
        followDesktop()
        followPause()
        watch(configFile.path) { [unowned self] in reload() }
        reload()
        keyring = try KeyringFollower(bus: bus) {
            try KeyringContents(of: $0).withoutNotes
        } observer: { [unowned self] in
            keyringWasRead($0)
        }
        keyring?.refresh()
        announcer.changed = { [unowned self] in publishStatus() }
        clicks.changed = announcer.changed
        keeper.changed = announcer.changed
        keeper.mayName = { [unowned self] in
            screenLock?.retrySystemBus()
            return !announcer.planner.isScreenLocked
                && announcer.planner.rules?.config.notify.showCode == true
        }
        ServiceManager.report("READY=1\nSTATUS=reading the keyring")
    }

    private func answer(_ request: Bus.Request) {
        if request.method == "Status" { return request.reply(status.variant) }
        keyring?.refresh()
        if let failure = reload() { request.fail(failure) } else { request.reply() }
    }

    private func followProcess() {
        sources += [SIGTERM, SIGINT].map { MainLoop.onSignal($0) { [unowned self] in ending = .success(()) } }
        sources += [
            MainLoop.onSignal(SIGHUP) { [unowned self] in reload() },
            bus.whenClosed { [unowned self] in
                ending = ending ?? .failure(Failure("the session bus has gone away"))
            },
        ]
    }

    private func followDesktop() {
        notifier.observer = { [unowned self] event in
            switch event {
            case .serverAppeared:
                announcer.send(.serverAppeared)
                messenger.showUnshownWarnings()
            case .closed(let id): announcer.send(.popupClosed(id: id))
            }
        }
        screenLock = LockFollower(session: bus) { [unowned self] in
            announcer.send(.screenLockChanged(isLocked: $0))
        }
        presenter.willShow = { [unowned self] in screenLock?.retrySystemBus() }
        watch("/etc/localtime") { [unowned self] in announcer.send(.timeZoneChanged(.system())) }
    }

    private func followPause() {
        let file = PauseFile()
        // Without the folder, the watch would be on its parent and wake for other programs' files.
        // If the folder cannot be made, "checkem pause" reports that.
        try? Files.makeDirectory(Paths.state)
        let read: MainLoop.Handler = { [unowned self] in
            let end = Result { () throws(Failure) in try file.end(after: WallClock.now) }
            pauseFault = if case .failure(let failure) = end { failure } else { nil }
            announcer.send(.pauseChanged(until: try? end.get()))
        }
        watch(file.path, changed: read)
        read()
    }

    private func watch(_ path: String, changed: @escaping MainLoop.Handler) {
        let watch = FileWatch(path: path, changed: changed)
        watch.faultChanged = { [unowned self] in publishStatus() }
        fileWatches.append(watch)
    }

    /// The one way in for the config: at start-up, after a save, and on `systemctl reload`.
    @discardableResult
    private func reload() -> Failure? {
        defer { updateRemarks() }
        do {
            let config = try configFile.load()
            presenter.prepareBadges(for: config.catalogue.kinds)
            announcer.send(.configLoaded(config))
            keeper.configLoaded(config)
            Journal.log(.info, "config", "read the config: \(config.enabledKinds.count.counted("kind")) on")
            return nil
        } catch {
            Journal.log(.error, "config", error)
            announcer.send(.configBroke(cause: error.message))
            return error
        }
    }

    private func keyringWasRead(_ state: KeyringState<KeyringContents>) {
        keyringState = state
        if let contents = state.value { announcer.send(.collectionRead(CaughtCodes(contents.catches))) }
        announcer.send(accounts.map(Planner.Event.keyringRead) ?? .keyringClosed)
        if accounts != nil { clicks.collectWaiting() }
        keeper.keyringWasRead(state.value)
        updateRemarks()
    }

    private var accounts: [Account]? { keyringState.value?.accounts.value }

    private func updateRemarks() {
        let faults = keyringState.value.map { $0.accounts.faults + $0.catchFaults } ?? []
        remarks = faults.map(\.message) + (announcer.planner.rules?.config.warnings(for: accounts) ?? [])
        if let accounts, let rules = announcer.planner.rules {
            limitQuestion.consider(PopupLimitOffer(accounts: accounts, rules: rules))
        }
        publishStatus()
    }

    /// What keeps the daemon from doing its job, and is being tried again.
    private var faults: [Failure] {
        var faults =
            [announcer.planner.serverFault?.failure, clicks.fault, ledgerFile.fault, pauseFault]
            + fileWatches.map(\.fault)
        if case .failed(let failure) = keyringState { faults.insert(failure, at: 0) }
        return faults.compactMap { $0 }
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
        status.isSearching = announcer.planner.isSearching
        status.configError = announcer.planner.configError
        status.pausedUntil = announcer.planner.pausedUntil
        status.faults = faults.map(\.message)
        status.warnings = status.faults + remarks + keeper.faults.map(\.message)
        return status
    }

    private var status: DaemonStatus {
        var status = briefStatus
        status.recomputes = announcer.planner.recomputes
        status.kernel = announcer.kernel.name
        if let rules = announcer.planner.rules {
            status.horizonDays = rules.config.horizonDays
            status.popupsPerDay = rules.popupsPerDay(for: accounts ?? [])
        }
        return status
    }

    private func publishStatus() {
        if case .unread = keyringState { return }
        statusLog.publish(briefStatus)
    }
}

extension ServerFault {
    fileprivate var failure: Failure {
        switch self {
        case .unreachable: Failure("no notification server can be reached")
        case .silent: Failure("the notification server does not answer")
        case .refusing: Failure("the notification server refuses a popup")
        }
    }
}
