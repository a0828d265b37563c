import Access
import Accounts
import Config
import Folders
import Icons
import Keyring
import Names
import Platform
import Sealing
import Support
import Vault

/// Everything outside that a workflow may use. Each program makes one, and hands it down. Only one thread at a time
/// may use it.
package struct Context {
    /// The parts that any thread may use.
    package struct Dependencies: Sendable {
        package let locations: Locations
        package let clock: Clock
        let openStore: @Sendable (PromptPolicy) -> any ItemStore
        package var warn: @Sendable (Failure) -> Void
        /// Whether what this program draws can be seen by others just now.
        package var isSeenByOthers: @Sendable () -> Bool = { false }
        /// Sees to it that a process watches the lock, and returns the login that this one belongs to.
        package var watchLock: @Sendable (Locations) throws -> String? = { _ in nil }
        /// Turns the service on, which backups, following and the lock rely on.
        package var startService: @Sendable () throws(Failure) -> Void = {}
        package var folders: UserFolders = UserFolders()
        /// Whether to ask the daemon's vault before reading the keyring.
        package var asksDaemon: Bool = false
        /// The cost of trying the lock's password. Tests lower it.
        package var lockCost: WrappedKey.Cost = .usual

        /// `warn` tells the user of something that went wrong and stopped nothing.
        package init(
            locations: Locations = Locations(), clock: Clock = Clock(),
            openStore: @escaping @Sendable (PromptPolicy) -> any ItemStore = { Keyring($0) },
            warn: @escaping @Sendable (Failure) -> Void
        ) {
            self.locations = locations
            self.clock = clock
            self.openStore = openStore
            self.warn = warn
        }

        /// A service that cannot be started undoes nothing.
        package func ensureService() { do { try startService() } catch { warn(error) } }
    }

    package let dependencies: Dependencies
    package let vault: Vault
    /// The answer to `Question.whichAccount`.
    package var chosenAccount: AccountInfo?

    package init(_ dependencies: Dependencies, prompting policy: PromptPolicy) {
        self.dependencies = dependencies
        var hooks = VaultLock.Hooks()
        hooks.settings = { ConfigFile(dependencies.locations).read().config.lock }
        hooks.cost = dependencies.lockCost
        hooks.watch = { try dependencies.watchLock(dependencies.locations) }
        hooks.willTurnOn = { dependencies.ensureService() }
        vault = Vault(
            store: dependencies.openStore(policy), locations: dependencies.locations, hooks: hooks,
            uptime: dependencies.clock.uptime, warn: dependencies.warn)
    }

    package var locations: Locations { dependencies.locations }
    package var clock: Clock { dependencies.clock }
    package var now: Int { clock.milliseconds() / 1000 }
    package var configFile: ConfigFile { ConfigFile(locations) }
    package var pauseFile: PauseFile { PauseFile(locations) }
    package var pictures: PictureFolder { PictureFolder(locations) }
    package var folders: UserFolders { dependencies.folders }
    package var lock: any Lock { vault.lock }
    package var backupStatus: BackupStatus { BackupStatus(configFile.read().config, locations) }

    /// The same context, with a connection of its own to the keyring.
    package func prompting(_ policy: PromptPolicy) -> Context {
        Context(dependencies, prompting: policy)
    }

    package func warn(_ failure: Failure) { dependencies.warn(failure) }

    /// Returns the config in effect, and warns if its file has a mistake.
    package func config() -> Config {
        let loaded = configFile.read()
        loaded.fault.map(warn)
        return loaded.config
    }

    /// Runs a workflow until it is done or needs the user. This is the one way in which a question is asked: the
    /// front end puts it to the user, and then calls this again. So the workflow holds no key while it waits, and
    /// judges everything anew afterwards.
    package func attempt<Value>(_ workflow: (Context) throws -> Value) throws -> Step<Value> {
        do {
            try Migrations.sealPictures(in: self)
            return .done(try workflow(self))
        } catch KeyringUnavailable.closed {
            return .needs(.unlock)
        } catch let question as Question {
            return .needs(question)
        }
    }

    /// Runs a workflow, and runs it again after each question that `answer` says it has dealt with.
    package func run<Value>(
        _ workflow: (Context) throws -> Value, answer: (Question, inout Context) throws -> Bool
    ) throws -> Value {
        var context = self
        while true {
            switch try context.attempt(workflow) {
            case .done(let value): return value
            case .needs(let question):
                wipeStack()
                guard try answer(question, &context) else { throw question.failure }
            }
        }
    }

    /// Writes down what reading has found, since no read writes: the last good config, and the census of accounts.
    package func keepRecords() {
        configFile.rememberGoodTables()
        do { try vault.updateCensus() } catch {
            // The keyring or the lock has closed since the read. The next read finds the census out of date again.
            if error is KeyringUnavailable { return }
            warn(Failure(error).at(.cannotCountLost))
        }
    }

    /// Warns of whatever could not be read, and returns the value.
    package func reported<Value>(_ loaded: Loaded<Value>) -> Value {
        warnings(of: loaded).forEach(warn)
        return loaded.value
    }

    /// The warnings about whatever could not be read, with lost accounts first.
    package func warnings<Value>(of loaded: Loaded<Value>) -> [Failure] {
        let loss = loaded.lost > 0 ? [backupStatus.loss(of: loaded.lost)] : []
        return loss + loaded.faults + [loaded.lossCheckFault].compactMap(\.self)
    }
}

/// The time that workflows go by.
package struct Clock: Sendable {
    /// Unix milliseconds.
    package var milliseconds: @Sendable () -> Int = { WallClock.milliseconds }
    /// The seconds since the machine started, by which the lock goes.
    package var uptime: @Sendable () -> Int = { WallClock.uptime }
    /// Blocks until a Unix second.
    package var sleep: @Sendable (_ until: Int) -> Void = WallClock.sleep

    package init() {}
}

/// A context on a thread of its own, so that a slow or prompting keyring never stalls the main loop.
package final class BackgroundContext: Sendable {
    private let thread: Threads
    /// Touched by `thread` alone.
    private nonisolated(unsafe) let context: Context

    package init(_ context: Context, prompting policy: PromptPolicy) throws(Failure) {
        thread = try Threads(name: "keyring")
        self.context = context.prompting(policy)
    }

    /// Jobs run in order, and each result arrives on the main loop.
    package func run<Value: Sendable>(
        _ job: @escaping @Sendable (Context) throws -> Value,
        then finish: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        thread.run({ [self] in try job(context) }, then: finish)
    }
}
