import Accounts
import Keyring
import Platform
import Support

/// The accounts and the collection, as the keyring holds them (docs/storage.md). Every call blocks, and
/// throws `KeyringUnavailable` while there is no open keyring.
package final class Vault {
    static let full = Failure("that would be more than the limit of \(Limits.accounts.counted("account"))")

    let store: any ItemStore
    /// For the locks, and this installation's id.
    let stateFolder: String
    /// Nil for the one that we run on.
    let machine: String?

    package init(store: any ItemStore, stateFolder: String, machine: String? = nil) {
        self.machine = machine
        self.store = store
        self.stateFolder = stateFolder
    }

    package convenience init(_ policy: Keyring.PromptPolicy) {
        self.init(store: Keyring(policy), stateFolder: Paths.state)
    }

    /// Opens the keyring for writing, creating one on a desktop that has none yet.
    package func prepare() throws { try store.prepare() }

    /// In list order.
    package func accounts(_ state: AccountState = .current) throws -> Loaded<[Account]> {
        let loaded = try read(state).loaded
        return state == .current ? countingLost(beside: loaded) : loaded
    }

    /// For taking the code of the account that `query` picks. Reading the ids takes longer than reading the
    /// accounts, so where a name picks a timed account and no id could change that, none of them has one.
    package func accounts(toPickBy query: String) throws -> Loaded<[Account]> {
        let items = try items(.current)
        let accounts = items.compactMap { try? $0.value.get() }
        let matches = accounts.bestMatches(for: query)?.accounts ?? []
        let picksTimedAccount = matches.count == 1 && matches[0].credential.scheme != .hotp
        // An unreadable item is reported by its id, and ids settle ties in the order.
        let areAllInOrder = Set(accounts.compactMap(\.order)).count == items.count
        let asIDs: Set = [query, query.trimmed.lowercased()]
        let paths = items.map(\.path)
        if picksTimedAccount, areAllInOrder, try !store.hasItem(.account, withAnyID: asIDs, among: paths) {
            return countingLost(beside: Loaded(value: accounts.inListOrder, faults: []))
        }
        return countingLost(
            beside: AccountItems(items, ids: try store.ids(at: paths), state: .current).loaded)
    }

    /// Nil leaves that part as it is.
    @discardableResult
    package func rename(_ account: Account, issuer: String?, name: String?) throws -> Account {
        try editing(.current) { items in
            var renamed = items.accounts[try items.index(of: account)]
            renamed.rename(issuer: issuer, name: name)
            try save(renamed, in: items)
            return renamed
        }
    }

    /// The code of a HOTP account. Its counter is saved first, in every copy, so no code is ever given twice.
    package func spendCode(of account: Account) throws -> String {
        try editing(.current) { items in
            _ = try items.entry(of: account)
            let copies = items.accounts.filter { $0.credential == account.credential }
            let counter = try (copies + read(.removed).accounts).highestCounters[account.credential] ?? 0
            guard counter < .max else { throw Failure("the counter of \(account.title) has run out") }
            let code = try account.credential.code(step: counter)
            for var copy in copies {
                copy.counter = counter + 1
                try save(copy, in: items)
            }
            return code
        }
    }

    /// `position` counts from 0.
    package func move(_ account: Account, to position: Int) throws {
        try editing(.current) { items in
            let orders = items.accounts.orders(moving: try items.index(of: account), to: position)
            for var moved in items.accounts where orders[moved.id] != nil {
                moved.order = orders[moved.id]
                try save(moved, in: items)
            }
        }
    }

    func read(_ state: AccountState) throws -> AccountItems {
        let items = try items(state)
        return AccountItems(items, ids: try store.ids(at: items.map(\.path)), state: state)
    }

    private func items(_ state: AccountState) throws -> [Keyring.Item<Account>] {
        try store.items(state.itemType) { bytes in
            guard !bytes.isEmpty else { throw Failure("it is empty") }
            return try Account(uri: bytes[...])
        }
    }

    func save(_ account: Account, in items: AccountItems) throws {
        try store.setValue(account.storedURI, at: items.entry(of: account).path)
    }

    /// Reads, changes and saves under a lock: the Secret Service has no compare-and-swap.
    func editing<Result>(_ state: AccountState, _ body: (AccountItems) throws -> Result) throws -> Result {
        try Files.withLock(accountsLock) {
            defer { store.settle() }
            return try body(try read(state))
        }
    }

    var accountsLock: String { stateFolder + "/accounts.lock" }
}
