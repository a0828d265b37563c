import Keyring
import OTP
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
        let items = try read(state)
        var loaded = items.loaded
        guard state == .current else { return loaded }
        do { loaded.lost = try countLost(beside: items) } catch {
            loaded.censusTrouble = Failure(error).at("cannot tell whether accounts are missing")
        }
        return loaded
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
        let items = try store.items(state.itemType) { bytes in
            guard !bytes.isEmpty else { throw Failure("it is empty") }
            return try Account(uri: bytes[...])
        }
        return AccountItems(items, ids: try store.ids(at: items.map(\.path)), state: state)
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
