import Config
import DaemonClient
import Gets
import Keyring
import OTP
import Platform
import Support
import Vault
import Workflows

/// What the keyring, gets.toml and the daemon say now. While nobody can see the window it reads nothing.
@MainActor
final class Model {
    enum Access: Equatable {
        case loading, open
        case unavailable(KeyringUnavailable)
        case failed(Failure)
    }
    enum Topic { case accounts, catches, config, service, visibility, icons }

    private(set) var access = Access.loading
    private(set) var accounts: [Account] = []
    /// Keyring items that could not be read.
    private(set) var accountProblems: [Failure] = []
    private(set) var catches: [Catch] = []
    private(set) var catchProblems: [Failure] = []
    /// The last one that was valid.
    private(set) var config = Config()
    private(set) var table = GetTable([])
    private(set) var configProblem: Failure?
    private(set) var isServiceRunning = false
    private(set) var isVisible = false

    let configFile = ConfigFile()
    /// Reading never prompts, so a locked keyring gets our Unlock button and no surprise dialog.
    private let reader: BackgroundVault
    private let writer: BackgroundVault
    private let configThread: Threads
    private var observers: [(topics: Set<Topic>, handler: MainLoop.Handler)] = []
    private var watches: [AnyObject] = []
    private var stale: Set<Topic> = [.accounts]
    /// While we have changes on their way, what we read would be older than what we show.
    private var unsavedMoves = 0
    private var unsavedEdits = 0

    init() throws(Failure) {
        reader = try BackgroundVault(.unattended)
        writer = try BackgroundVault(.interactive)
        configThread = try Threads(name: "config")
        let bus = try Bus.session()
        let daemon = DaemonInterface.endpoint.name
        watches = [
            KeyringWatch(bus: bus) { [unowned self] in readKeyring() },
            bus.watch(name: daemon) { [unowned self] in
                isServiceRunning = $0
                announce(.service)
            },
            try FileWatch(
                path: configFile.path, changed: { [unowned self] in readConfig() },
                failed: { [unowned self] in take(config: .failure($0)) }),
        ]
        do {
            isServiceRunning = try bus.owner(of: daemon) != nil
        } catch {
            throw error.failure(to: "look for checkemd")
        }
        take(config: Result { try configFile.load() })
    }

    func observe(_ topics: Set<Topic>, _ handler: @escaping MainLoop.Handler) {
        observers.append((topics, handler))
    }

    func announce(_ topic: Topic) {
        for (topics, handler) in observers where topics.contains(topic) { handler() }
    }

    func setVisible(_ isVisible: Bool) {
        guard isVisible != self.isVisible else { return }
        self.isVisible = isVisible
        if isVisible, stale.remove(.accounts) != nil { readKeyring() }
        if isVisible, stale.remove(.config) != nil { readConfig() }
        announce(.visibility)
    }

    /// Calls back once every change that was asked for has been saved.
    func whenSaved(_ handler: @escaping MainLoop.Handler) {
        writer.run { _ in
        } then: { [configThread] _ in
            configThread.run {
            } then: { _ in
                handler()
            }
        }
    }

    // MARK: The keyring

    /// The keyring may prompt. `finish` runs once the model shows the result.
    func change<Value: Sendable>(
        _ job: @escaping @Sendable (Vault) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        writer.run(job) { [self] result in readKeyring { finish(result) } }
    }

    /// Shows the new order at once.
    func move(from source: Int, to destination: Int, failed: @escaping @MainActor (any Error) -> Void) {
        let account = accounts.remove(at: source)
        accounts.insert(account, at: destination)
        announce(.accounts)
        unsavedMoves += 1
        writer.run {
            try $0.move(id: account.id, to: destination)
        } then: { [self] result in
            unsavedMoves -= 1
            readKeyring()
            if case .failure(let error) = result { failed(error) }
        }
    }

    private func readKeyring(then finish: @escaping MainLoop.Handler = {}) {
        guard isVisible else {
            // It may have locked, so its secrets go now.
            stale.insert(.accounts)
            show(.loading)
            return finish()
        }
        reader.run {
            try $0.accounts()
        } then: { [self] result in
            switch result {
            case .success(let reading) where unsavedMoves == 0: show(.open, reading.value, reading.problems)
            case .success: break
            case .failure(let reason as KeyringUnavailable): show(.unavailable(reason))
            case .failure(let error): show(.failed(Failure(error)))
            }
            finish()
        }
        reader.run {
            try $0.collection()
        } then: { [self] result in
            switch result {
            case .success(let reading): show(catches: reading.value.catches, reading.problems)
            case .failure(let error): show(catches: [], access == .open ? [Failure(error)] : [])
            }
        }
    }

    private func show(_ access: Access, _ accounts: [Account] = [], _ problems: [Failure] = []) {
        guard (access, accounts, problems) != (self.access, self.accounts, accountProblems) else { return }
        self.access = access
        self.accounts = accounts
        accountProblems = problems
        announce(.accounts)
    }

    private func show(catches: [Catch], _ problems: [Failure]) {
        guard (catches, problems) != (self.catches, catchProblems) else { return }
        self.catches = catches
        catchProblems = problems
        announce(.catches)
    }

    // MARK: gets.toml

    /// `edits` works from the file as it is when its turn comes, so quick changes never undo each other.
    func editConfig(
        _ edits: @escaping @Sendable (Config) throws -> [ConfigEdit],
        failed: @escaping @MainActor (any Error) -> Void
    ) {
        unsavedEdits += 1
        configThread.run { [configFile] in
            try configFile.apply(edits(configFile.load()))
        } then: {
            [self] result in
            unsavedEdits -= 1
            readConfig()
            if case .failure(let error) = result { failed(error) }
        }
    }

    private func readConfig() {
        guard isVisible else {
            stale.insert(.config)
            return
        }
        configThread.run { [configFile] in
            try configFile.load()
        } then: { [self] result in
            if unsavedEdits == 0 { take(config: result) }
        }
    }

    private func take(config result: Result<Config, any Error>) {
        switch result {
        case .success(let loaded):
            config = loaded
            configProblem = nil
        case .failure(let error): configProblem = Failure(error)
        }
        if table.kinds != config.enabledKinds { table = GetTable(config.enabledKinds) }
        announce(.config)
    }
}
