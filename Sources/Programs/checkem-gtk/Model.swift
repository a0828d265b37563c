import Access
import Backups
import Config
import Context
import DaemonClient
import Gets
import LockKeeping
import Names
import OpenVault
import Platform
import Support

/// What the keyring, gets.toml and the daemon say now. While nobody can see the window it reads nothing.
@MainActor
final class Model {
    enum Topic {
        case accounts, catches, config, jobs, service, visibility, icons, sharing, lock, pause, missed
    }

    private struct Observer {
        weak var owner: AnyObject?
        let topics: Set<Topic>
        let handler: MainLoop.Handler
    }

    private(set) var keyring = KeyringState<Loaded<[AccountInfo]>>.unread
    /// Nil unless the keyring and the lock are open.
    private(set) var session: Session?
    /// In the order that is shown, which a move changes before the keyring has it.
    private(set) var accounts: [AccountInfo] = []
    private(set) var catches: [Catch] = []
    /// Nil while no phone is followed.
    private(set) var phone: PhoneKeys?
    private(set) var lock = LockState.off
    /// Whether the accounts lie on disk as plain text.
    private(set) var isInClear = false
    private(set) var catchFaults: [Failure] = []
    private(set) var loadedConfig: ConfigFile.Loaded
    private(set) var rules: Rules
    private(set) var isServiceRunning = false
    private(set) var isVisible = false

    var warn: @MainActor (Failure) -> Void = { _ in }
    /// The main thread must not use this context's keyring, which blocks.
    let context: Context
    /// Reading never prompts, so a locked keyring gets our Unlock button and no surprise dialog.
    private var follower: VaultFollower<(summary: VaultSummary, phone: PhoneKeys?)>?
    private let writer: BackgroundContext
    private let configThread: Threads
    private var observers: [Observer] = []
    private let sharing: ScreenSharing
    private var watches: [AnyObject] = []
    private var isConfigStale = false
    /// The number of changes that are not saved yet. Until they are, a read is older than what is shown, and is
    /// ignored.
    private var unsavedMoves = 0
    private var unsavedEdits = 0

    /// It begins to read the keyring at once, while the window is still being built.
    init() throws(Failure) {
        weak var model: Model?
        let warn: @MainActor (Failure) -> Void = { model?.warn($0) }
        sharing = ScreenSharing { model?.announce(.sharing) }
        var dependencies = Context.Dependencies { warning in MainLoop.post { warn(warning) } }
        dependencies.watchLock = LockKeeper.ensure
        dependencies.startService = ServiceUnit.ensure
        dependencies.isSeenByOthers = { [sharing] in sharing.isSeenByOthers }
        context = Context(dependencies, prompting: .unattended)
        loadedConfig = context.configFile.read()
        rules = Rules(loadedConfig.config)
        writer = try BackgroundContext(context, prompting: .interactive)
        configThread = try Threads(name: "config")
        let bus = try Bus.session()
        let daemon = DaemonInterface.endpoint.name
        watches = [

            bus.watch(name: daemon) { [unowned self] in
                isServiceRunning = $0
                announce(.service)
            },
            FileWatch(path: context.pauseFile.path) { [unowned self] in announce(.pause) },
            FileWatch(path: MissedFile(locations).path) { [unowned self] in announce(.missed) },
            FileWatch(path: context.configFile.path) { [unowned self] in readConfig() },
        ]
        watches += backupStatus.files.map { FileWatch(path: $0) { [unowned self] in announce(.jobs) } }
        do {
            isServiceRunning = try bus.owner(of: daemon) != nil
        } catch {
            throw error.failure.at(saying: "cannot look for checkemd")
        }
        follower = try VaultFollower(context, bus: bus) {
            (try VaultSummary(of: $0, in: $1), PhoneKeys($1))
        } observer: { [unowned self] in
            let isNewPhone = phone != $0.value?.phone
            phone = $0.value?.phone
            show($0.map(\.summary))
            if isNewPhone { announce(.accounts) }
        }
        follower?.refresh()
        follower?.setPaused(true)
        model = self
    }

    var config: Config { rules.config }
    var locations: Locations { context.locations }
    var backupStatus: BackupStatus { BackupStatus(config, locations) }
    var protection: Protection { Protection(backupStatus, phone: phone, in: locations) }
    var vault: OpenVault? { session?.vault }
    var isKeyringOpen: Bool { session != nil }
    var isShared: Bool { sharing.isShared }
    /// Whether others may be looking, which they may until the first reading says otherwise.
    var isWatched: Bool { sharing.isSeenByOthers }
    var hidesCodes: Bool { config.privacy.hidesCodes }

    /// The accounts that may be drawn without a search.
    var listedAccounts: [AccountInfo] { vault?.allows(.names) == true ? accounts : [] }

    /// The accounts that would die with this disk. One that a working backup is about to take off it does not count.
    var accountsOnlyHere: [AccountInfo] {
        let protection = protection
        return protection.backupsLeaveDisk && isServiceRunning ? [] : protection.onlyHere(among: accounts)
    }

    /// The handler is called for as long as `owner` lives, or else the model.
    func observe(_ topics: Set<Topic>, for owner: AnyObject? = nil, _ handler: @escaping MainLoop.Handler) {
        observers.removeAll { $0.owner == nil }
        observers.append(Observer(owner: owner ?? self, topics: topics, handler: handler))
    }

    func announce(_ topic: Topic) {
        for observer in observers where observer.owner != nil && observer.topics.contains(topic) {
            observer.handler()
        }
    }

    func setVisible(_ isVisible: Bool) {
        guard isVisible != self.isVisible else { return }
        self.isVisible = isVisible
        follower?.setPaused(!isVisible)
        if isConfigStale { readConfig() }
        announce(.visibility)
    }

    /// Calls back once every change that was asked for has been saved, or its failure has been reported.
    func whenSaved(_ handler: @escaping MainLoop.Handler) {
        change { _ in
        } then: { [configThread] _ in
            configThread.run {
            } then: { _ in
                handler()
            }
        }
    }

    // MARK: The keyring

    /// Runs a job off the main loop, where the keyring may prompt. `finish` runs once the model shows the result.
    func change<Value: Sendable>(
        _ job: @escaping @Sendable (Context) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        writer.run { context in
            defer { context.backUpIfDaemonCannot() }
            return try job(context)
        } then: { [self] result in
            follower?.refresh { finish(result) }
        }
    }

    /// Moves an account, and shows the new order before it is saved.
    func move(from source: Int, to destination: Int, failed: @escaping @MainActor (any Error) -> Void) {
        let account = accounts.remove(at: source)
        accounts.insert(account, at: destination)
        announce(.accounts)
        unsavedMoves += 1
        writer.run {
            try $0.move(account, to: destination)
        } then: { [self] result in
            unsavedMoves -= 1
            follower?.refresh()
            if case .failure(let error) = result { failed(error) }
        }
    }

    private func show(_ state: KeyringState<VaultSummary>) {
        let vault = follower?.vault
        if vault !== session?.vault { session = vault.map(Session.init) }
        let new: LockState? =
            if case .unavailable(.closed) = state { .closed } else {
                vault.map { $0.isLockOn ? .open : .off }
            }
        let old = (lock, isInClear)
        lock = new ?? lock
        isInClear = state.value?.isInClear ?? false
        defer { if old != (lock, isInClear) || state.value == nil { announce(.lock) } }
        let isOlderThanShown = unsavedMoves > 0 && state.value != nil
        if !isOlderThanShown { show(accounts: state.map { _ in vault?.loaded ?? Loaded(value: []) }) }
        show(catches: state.value?.catches ?? [], state.value?.catchFaults ?? [])
    }

    private func show(accounts state: KeyringState<Loaded<[AccountInfo]>>) {
        let stored = state.value?.value ?? []
        guard state != keyring || stored != accounts else { return }
        keyring = state
        accounts = stored
        announce(.accounts)
    }

    private func show(catches: [Catch], _ faults: [Failure]) {
        guard (catches, faults) != (self.catches, catchFaults) else { return }
        self.catches = catches
        catchFaults = faults
        announce(.catches)
    }

    // MARK: gets.toml

    func editConfig(
        _ change: @escaping @Sendable (inout Config) throws -> Void,
        failed: @escaping @MainActor (any Error) -> Void
    ) {
        unsavedEdits += 1
        configThread.run { [file = context.configFile] in
            try file.update(change)
        } then: {
            [self] result in
            unsavedEdits -= 1
            readConfig()
            if case .failure(let error) = result { failed(error) }
        }
    }

    private func readConfig() {
        isConfigStale = !isVisible
        guard isVisible else { return }
        configThread.run { [file = context.configFile] in
            file.rememberGoodTables()
            return file.read()
        } then: { [self] result in
            guard unsavedEdits == 0 else { return }
            let loaded = result.get()
            if loaded.config != config { rules = Rules(loaded.config) }
            loadedConfig = loaded
            announce(.config)
        }
    }
}
