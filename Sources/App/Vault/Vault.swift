import Accounts
import Icons
import Keyring
import Names
import Platform
import Support

/// The accounts and the collection, as the keyring holds them (docs/storage.md). Every call blocks, and
/// throws `KeyringUnavailable` while there is no open keyring.
package final class Vault {
    static let full = Failure(.vaultFull, ["count": Limits.accounts])

    let store: SealedStore
    let hooks: VaultLock.Hooks
    let locations: Locations
    /// The machine's id. Nil means the one that we run on.
    let machine: String?
    /// Is told of problems that did not stop a change, such as a save that the keyring has not confirmed.
    let warn: (Failure) -> Void
    /// Whether a read has found other accounts than the census has.
    var isCensusStale = false

    package init(
        store: any ItemStore, locations: Locations, machine: String? = nil,
        hooks: VaultLock.Hooks = VaultLock.Hooks(),
        uptime: @escaping @Sendable () -> Int = { WallClock.uptime }, warn: @escaping (Failure) -> Void
    ) {
        self.store = SealedStore(store, keyStore: UnlockedKeyStore(locations, uptime: uptime))
        self.locations = locations
        self.machine = machine
        self.hooks = hooks
        self.warn = warn
    }

    package var lock: VaultLock { VaultLock(vault: self) }
    /// The gate for the lock that the last read has found.
    package var gate: Gate { Gate(keyStore: store.keyStore, lockIDs: store.lockIDs) }
    package var pictures: PictureFolder { PictureFolder(locations) }

    /// What the user must do before purged or newly sealed items are really gone from the keyring.
    package var purgeAdvice: Message? { store.keyring.purgeAdvice }

    package func revision() throws -> KeyringRevision? { try store.keyring.revision() }

    /// Opens the keyring for writing, creating one on a desktop that has none yet.
    package func prepare() throws { try store.keyring.prepare() }

    /// The accounts, in list order.
    package func accounts(_ state: AccountState = .current) throws -> Loaded<[Account]> {
        let items = try read(state)
        guard state == .current else { return items.loaded }
        var loaded = countingLost(beside: items.loaded)
        if loaded.lost > 0 && items.hasAbandoned { loaded.faults.insert(Failure(.lockGivenUp), at: 0) }
        return loaded
    }

    /// The code of a HOTP account. Its counter is saved first, in every copy, so no code is ever given twice.
    package func spendCode(of account: Account) throws -> String {
        var counter: UInt64 = 0
        let results = try attempt { current, removed in
            _ = try current.latest(of: account)
            counter = (current + removed).highestCounters[account.credential] ?? 0
            guard counter < .max else { throw Failure(.counterRunOut, ["account": account.title]) }
            return current.filter { $0.credential == account.credential }.map { copy in
                var spent = copy
                spent.counter = counter + 1
                return .update(spent)
            }
        } progress: { _ in
            // A keyring whose saving cannot be seen has to be taken at its word.
            guard let doubt = store.keyring.settle() else { return }
            if doubt.code == .saveOverdue { throw doubt.at(.counterNotSaved) } else { warn(doubt) }
        }
        for result in results { _ = try result.get() }
        return try account.credential.code(step: counter)
    }

    func read(_ state: AccountState) throws -> AccountItems {
        let items = try store.items(state.itemType) { bytes in
            guard !bytes.isEmpty else { throw Failure(.emptyItem) }
            return try Account(uri: bytes[...])
        }
        return AccountItems(items, outOfReach: store.outOfReach, isLockOn: store.lockIDs != nil, state: state)
    }

    /// Runs `body` under the lock of that name, since the Secret Service has no compare-and-swap.
    func exclusively<Value>(_ lock: LockName = .accounts, _ body: () throws -> Value) throws -> Value {
        // Check first, so that a keyring that prompts holds no file lock.
        try self.lock.requireOpen()
        return try Files.withLock(locations.path(of: lock)) {
            defer { store.keyring.settle().map(warn) }
            return try body()
        }
    }
}
