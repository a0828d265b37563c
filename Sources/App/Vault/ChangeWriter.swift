import Accounts
import Crypto
import Merging
import Names

/// Writes changes one after another, and keeps count of the ids and orders that they use up.
struct ChangeWriter {
    private let store: SealedStore
    private let current: AccountItems
    private let removed: AccountItems
    private let counters: [Credential: UInt64]
    private let orders: AnyIterator<Int>
    private var ids: [AccountState: Set<String>]
    private var removedKeys: Set<Credential>
    private var separated: Set<AccountState> = []

    init(store: SealedStore, current: AccountItems, removed: AccountItems) {
        self.store = store
        self.current = current
        self.removed = removed
        counters = (current.accounts + removed.accounts).highestCounters
        removedKeys = Set(removed.accounts.map(\.credential))
        orders = AnyIterator(current.accounts.nextOrders.makeIterator())
        ids = [.current: Set(current.entries.map(\.id)), .removed: Set(removed.entries.map(\.id))]
    }

    mutating func write(_ change: AccountChange) throws -> Account? {
        switch change {
        case .add(let account):
            var added = caughtUp(account)
            added.id = takeID(in: .current, preferring: account.id)
            added.order = orders.next()
            try store.create(.account, id: added.id, value: added.storedURI)
            return added
        case .addRemoved(let account):
            var added = caughtUp(account)
            added.id = takeID(in: .removed, preferring: account.id)
            try store.create(.removed, id: added.id, value: added.storedURI)
            removedKeys.insert(added.credential)
            return added
        case .update(let account, let state): return try save(account, in: items(state))
        case .recount(let account):
            for items in [removed, current] {
                for var copy in items.accounts where copy.credential == account.credential {
                    if items.state == .current && copy.id == account.id { copy = account }
                    copy.counter = account.counter
                    try store.setValue(copy.storedURI, at: items.entry(of: copy).path)
                }
            }
            return account
        case .replaceKey(let account, let replacement, let state):
            let items = items(state)
            try separateCopies(in: items)
            let old = try items.accounts.latest(of: account)
            // The old key is stored among the removed before the new one overwrites it.
            if !removedKeys.contains(old.credential) {
                _ = try write(
                    .addRemoved(old.retired(for: replacement, at: replacement.details.history[.key])))
            }
            var new = caughtUp(replacement)
            new.id = old.id
            new.order = old.order
            try store.setValue(new.storedURI, at: items.entry(of: old).path)
            return new
        case .remove(let account):
            return try transfer(account, from: current, to: .removed)
        case .restore(let account):
            return try transfer(account, from: removed, to: .current)
        case .purge(let deletion):
            let items = items(deletion.state)
            try separateCopies(in: items)
            try store.delete(at: items.entry(of: deletion).path)
            return nil
        }
    }

    private func items(_ state: AccountState) -> AccountItems { state == .current ? current : removed }

    @discardableResult
    private func save(_ account: Account, in items: AccountItems) throws -> Account {
        let updated = caughtUp(account)
        let entry = try items.entry(of: account)
        if try updated.storedURI != entry.stored.get().storedURI {
            try store.setValue(updated.storedURI, at: entry.path)
        }
        return updated
    }

    private mutating func transfer(_ account: Account, from source: AccountItems, to state: AccountState)
        throws -> Account
    {
        try separateCopies(in: source)
        var moved = try save(account, in: source)
        moved.id = takeID(in: state, preferring: account.id)
        try store.setType(
            state.itemType, id: moved.id, at: source.entry(of: account).path, value: moved.storedURI)
        return moved
    }

    /// Stores each copy's numbered id and shared counter, which would otherwise change when another copy leaves.
    private mutating func separateCopies(in items: AccountItems) throws {
        guard separated.insert(items.state).inserted else { return }
        for entry in items.entries where entry.id != entry.storedID {
            try store.setType(
                items.state.itemType, id: entry.id, at: entry.path, value: try? entry.stored.get().storedURI)
        }
        for account in items.accounts
        where try items.entry(of: account).stored.get().counter < account.counter {
            try save(account, in: items)
        }
    }

    private mutating func takeID(in state: AccountState, preferring wanted: String = "")
        -> String
    {
        let isFree = !wanted.isEmpty && ids[state, default: []].insert(wanted).inserted
        return isFree ? wanted : takeID(in: state, preferring: randomID(digits: 8))
    }

    private func caughtUp(_ account: Account) -> Account {
        var account = account
        account.counter = max(account.counter, counters[account.credential] ?? 0)
        return account
    }
}
