import Access
import Announcing
import Config
import Context
import DaemonClient
import Desktop
import GetSearch
import Gets
import Glibc
import Icons
import Names
import OpenVault
import PhoneSync
import Platform
import Schedule
import Support
import Wording

/// checkemd: turns what happens on the desktop into the planner's events, and answers for itself on the bus.
@MainActor
final class Daemon {
    private let context: Context
    private let bus: Bus
    private let records: PopupRecords
    private let audience: AudienceFollower
    private let notifier: Notifier
    private let presenter: DesktopPresenter
    private let announcer: Announcer
    private let clicks: ClickCollector
    private let missed: MissedNotice
    private let limitQuestion: LimitQuestion
    private let jobs: JobRunner
    private let lock: AutoLock
    private let statusLog = StatusLog()
    private var config: ConfigFile.Loaded?
    private var isLockOn = false
    private var pauseFault: Failure?
    private var keyring: VaultFollower<VaultSummary>?
    private var keyringState = KeyringState<VaultSummary>.unread
    private var server: AnswerServer?
    private var fileWatches: [FileWatch] = []
    /// The event sources, which call back for as long as they are held.
    private var sources: [AnyObject] = []
    /// The warnings that are no faults. They are kept, since working them out is too slow for every event.
    private var warnings: [Failure] = []
    private var ending: Result<Void, Failure>?

    /// Returns when asked to stop, and throws when systemd should start it anew.
    static func run() throws {
        try reserveStandardDescriptors()
        try forbidCoreDumps()
        let language = SessionLanguage()
        let bus = try Bus.session()
        // Calls can come as soon as the name is claimed. They wait for the main loop, by when the daemon exists.
        weak var answerer: Daemon?
        let service = try bus.serve(DaemonInterface.endpoint, introspection: DaemonInterface.introspection) {
            answerer?.answer($0)
        }
        guard try bus.claim(name: DaemonInterface.endpoint.name) else {
            throw Failure(.daemonRunning)
        }
        let daemon = try Daemon(
            Context(.init { Journal.log(.warning, "warning", $0) }, prompting: .unattended), bus: bus,
            language: language)
        answerer = daemon
        withExtendedLifetime(service) {
            MainLoop.run { daemon.ending != nil || daemon.announcer.failure != nil }
        }
        ServiceManager.report("STOPPING=1")
        daemon.notifier.withdrawAll()
        // Close the lock, since nothing will watch the screen.
        daemon.lock.close()
        try daemon.ending?.get()
        if let failure = daemon.announcer.failure { throw failure }
    }

    private init(_ context: Context, bus: Bus, language: SessionLanguage) throws {
        // The parts call back only from the main loop, by when this is set.
        weak var daemon: Daemon?
        let tell: @MainActor (Planner.Event) -> Void = { daemon?.announcer.send($0) }
        self.context = context
        self.bus = bus
        records = PopupRecords(context.locations)
        audience = try AudienceFollower(bus: bus) { tell(.audienceChanged($0)) }
        notifier = try Notifier(bus: bus) {
            switch $0 {
            case .serverAppeared:
                language.serverAppeared()
                tell(.serverAppeared)
            case .closed(let id): tell(.popupClosed(id: id))
            }
        }
        presenter = DesktopPresenter(
            notifier: notifier, badges: BadgeFiles(context.locations), audience: audience, language: language,
            bus: bus
        ) {
            daemon?.take($0)
        }
        announcer = try Announcer(
            presenter: presenter, records: records, missed: { daemon?.missed.keep($0) },
            changed: { daemon?.plannerChanged() })
        missed = try MissedNotice(context, tell: tell)
        clicks = try ClickCollector(context, tell: tell)
        limitQuestion = LimitQuestion(context, tell: tell)
        jobs = try JobRunner(context, tell: tell)
        lock = AutoLock(context, bus: bus, tell: tell)
        daemon = self

        followProcess()
        followDesktop()
        followPause()
        watch(context.configFile.path) { [unowned self] in reload() }
        reload()
        keyring = try VaultFollower(context, bus: bus) {
            try VaultSummary(of: $0, in: $1)
        } observer: { [unowned self] in
            keyringWasRead($0)
        }
        keyring?.refresh()
        startAnswering()
        ServiceManager.report("READY=1\nSTATUS=reading the keyring")
    }

    private func answer(_ request: Bus.Request) {
        jobs.readRecords()
        switch request.method {
        case "Status":
            do { request.reply(try status.variant(wording: \.message)) } catch {
                request.fail(saying: Failure(error).message)
            }
        case "TellOfPhone":
            do {
                jobs.tellOfPhone(try JSON.decode(JobReport.self, from: request.arguments[0]?.string ?? ""))
                request.reply()
            } catch { request.fail(saying: Failure(error).message) }
        case "Reload":
            keyring?.refresh()
            if let failure = reload() { request.fail(saying: failure.message) } else { request.reply() }
        default: request.fail(saying: "there is no such method")
        }
    }

    private func take(_ event: DesktopPresenter.Event) {
        let showsKind = config?.config.showsGets == true
        switch event {
        case .shown(.status(let popup)) where popup.subject == .limitOffer: limitQuestion.noteShown()
        case .shown: break
        case .collect(let get): clicks.collect(get, showsKind: showsKind)
        case .copy(let get):
            clicks.collect(get, showsKind: showsKind)
            clicks.copy(get)
        case .claim(let token):
            missed.claim { [unowned self] in lock.askForPassword(forGetAt: nil, token: token) }
        case .unlock(let instant, let token): lock.askForPassword(forGetAt: instant, token: token)
        case .answerOffer(let accepting): limitQuestion.answer(accepting: accepting)
        }
    }

    /// Without the socket, every program reads the keyring itself.
    private func startAnswering() {
        do {
            server = try AnswerServer(context.locations) { [unowned self] in
                guard let read = keyring?.lastRead, let config, let rules = announcer.rules else {
                    return nil
                }
                return Answerer(read, config: config, rules: rules)
            } stale: { [unowned self] in
                keyring?.refresh()
            }
        } catch { Journal.log(.warning, "socket", error) }
    }

    private func followProcess() {
        sources += [SIGTERM, SIGINT].map { MainLoop.onSignal($0) { [unowned self] in ending = .success(()) } }
        sources += [
            MainLoop.onSignal(SIGHUP) { [unowned self] in reload() },
            bus.whenClosed { [unowned self] in
                ending = ending ?? .failure(Failure(.sessionBusGone))
            },
        ]
    }

    private func followDesktop() {
        announcer.send(.audienceChanged(audience.audience))
        watch("/etc/localtime") { [unowned self] in announcer.send(.timeZoneChanged(.system())) }
    }

    private func followPause() {
        let file = context.pauseFile
        // Without the folder, the watch would be on its parent and wake for other programs' files.
        // If the folder cannot be made, "checkem pause" reports that.
        try? Files.makeDirectory(context.locations.state)
        let read: MainLoop.Handler = { [unowned self] in
            let end = Result { () throws(Failure) in try file.end(after: context.now) }
            pauseFault = if case .failure(let failure) = end { failure } else { nil }
            announcer.send(.pauseChanged(until: try? end.get()))
        }
        watch(file.path, changed: read)
        read()
    }

    private func watch(_ path: String, changed: @escaping MainLoop.Handler) {
        fileWatches.append(FileWatch(path: path, changed: changed) { [unowned self] in publishStatus() })
    }

    /// Reads the config: at start-up, after a save, and on `systemctl reload`. Returns its first mistake.
    @discardableResult
    private func reload() -> Failure? {
        let loaded = context.configFile.read()
        let isNewMistake = loaded.fault != config?.fault
        config = loaded
        presenter.prepareBadges(for: loaded.config.catalogue.kinds)
        context.configFile.rememberGoodTables()
        sendConfig()
        jobs.configLoaded(loaded)
        updateWarnings()
        guard let fault = loaded.fault else {
            announcer.send(.statusWithdrawn(.config))
            Journal.log(
                .info, "config", "read the config: \(loaded.config.enabledKinds.count.counted("kind")) on")
            return nil
        }
        Journal.log(.error, "config", fault)
        let lines = [
            fault.statement.sentence,
            "All that can be read is still in effect.",
        ]
        if isNewMistake {
            announcer.send(.statusPosted(StatusPopup(.config, title: "gets.toml has a mistake", body: lines)))
        }
        return fault
    }

    private func keyringWasRead(_ state: KeyringState<VaultSummary>) {
        keyringState = state
        let caught = state.value.map { CaughtCodes($0.catches) }
        if let caught { announcer.send(.collectionRead(caught)) }
        if let vault = keyring?.vault, let caught {
            if vault.isLockOn != isLockOn {
                isLockOn = vault.isLockOn
                sendConfig()
            }
            // If the lock has closed this very moment, the follower is about to say so.
            try? announcer.plan(for: vault)
            clicks.collectWaiting()
            missed.vaultWasRead(caught, accounts: vault.accounts)
            for get in lock.takeClickedGets(in: vault, under: announcer.rules) {
                clicks.collect(get, showsKind: config?.config.showsGets == true, showsCode: true)
            }
        } else if case .unavailable(.closed) = state {
            announcer.send(.lockClosed)
            clicks.forgetWaiting()
        } else {
            announcer.send(.keyringClosed)
        }
        lock.keyringWasRead(state)
        jobs.keyringWasRead(state.value, lost: keyring?.vault?.loaded.lost ?? 0)
        updateWarnings()
    }

    private func sendConfig() {
        guard let config = config?.config else { return }
        announcer.send(.configLoaded(config.forPopups(isLockOn: isLockOn)))
        missed.use(config)
    }

    private var accounts: [AccountInfo]? { keyring?.vault?.accounts }

    private func updateWarnings() {
        let faults =
            (keyring?.vault.map { context.warnings(of: $0.loaded) } ?? [])
            + (keyringState.value?.catchFaults ?? [])
        warnings = faults + (config?.config.warnings(for: accounts) ?? [])
        if let accounts { limitQuestion.consider(config?.limitOffer(for: accounts)) }
        publishStatus()
    }

    /// What keeps the daemon from doing its job, and is being tried again.
    private var faults: [Failure] {
        var faults =
            [announcer.progress.serverFault?.failure, clicks.fault, records.fault, pauseFault]
            + fileWatches.map(\.fault) + audience.faults
        if case .failed(let failure) = keyringState { faults.insert(failure, at: 0) }
        return faults.compactMap { $0 }
    }

    /// The part of the status that is cheap to tell.
    private var briefStatus: DaemonStatus {
        var status = DaemonStatus()
        status.keyring =
            switch keyringState {
            case .open: .open
            // Until the first read ends, the keyring may be asking the user for access.
            case .unread, .unavailable(.locked), .unavailable(.closed): .locked
            case .unavailable, .failed: .absent
            }
        status.accounts = accounts?.count ?? 0
        if case .unavailable(.closed) = keyringState { status.isLockClosed = true }
        status.scheduled = announcer.progress.scheduled
        status.isSearching = announcer.progress.isSearching
        status.configError = config?.fault
        status.pausedUntil = announcer.progress.pausedUntil
        status.faults = faults
        status.warnings = status.faults + warnings + jobs.faults
        return status
    }

    private var status: DaemonStatus {
        var status = briefStatus
        status.recomputes = announcer.progress.recomputes
        status.kernel = announcer.kernel.name
        if let rules = announcer.rules {
            status.horizonDays = rules.config.horizonDays
            status.load = PopupLoad(rules, accounts: accounts ?? [])
        }
        return status
    }

    private func plannerChanged() {
        audience.follow(announcer)
        publishStatus()
    }

    private func publishStatus() {
        if case .unread = keyringState { return }
        statusLog.publish(briefStatus)
    }
}

extension ServerFault {
    fileprivate var failure: Failure {
        switch self {
        case .unreachable: Failure(.popupServerUnreachable)
        case .silent: Failure(.popupServerSilent)
        case .refusing: Failure(.popupRefused)
        }
    }
}
