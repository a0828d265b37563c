import Accounts
import Crypto
import Support

/// One step of `Vault.change`. Each account that is there already is named by its id and its credential.
package enum AccountChange: Equatable, Sendable {
    /// At the end of the list, under a new id.
    case add(Account)
    /// Saves its names, details, order and counter. The counter never goes back.
    case update(Account)
    /// The account becomes `with`, but keeps its id and its place. Its old key joins the removed.
    case replaceKey(of: Account, with: Account)
    case remove(Account)
}

extension Vault {
    /// Shows `plan` the accounts as they are now, and makes its changes under the same lock. Returns each
    /// account as its change left it. An interruption leaves each change made or not made, and loses no key.
    @discardableResult
    package func change(_ plan: (_ current: [Account], _ removed: [Account]) throws -> [AccountChange]) throws
        -> [Account]
    {
        try editing(.current) { items in
            let removed = try read(.removed)
            let changes = try plan(items.accounts, removed.accounts)
            try check(changes, against: items)
            if changes.contains(where: { $0.newcomer != nil }) { try store.prepare() }
            if changes.contains(where: { $0.leaver != nil }) { try separateCopies(in: items) }
            var writer = ChangeWriter(vault: self, items: items, removed: removed)
            let written = try changes.map { try writer.write($0) }
            remember(added: changes.compactMap(\.newcomer))
            return written
        }
    }

    /// Before anything is written.
    private func check(_ changes: [AccountChange], against items: AccountItems) throws(Failure) {
        var changed: Set<String> = []
        for account in changes.compactMap(\.subject) {
            guard changed.insert(try items.entry(of: account).id).inserted else {
                throw Failure("\(account.title) cannot be changed twice at once")
            }
        }
        let leavers = Set(changes.compactMap(\.leaver?.id))
        let staying = items.accounts.filter { !leavers.contains($0.id) }
        var owners = Dictionary(staying.map { ($0.credential, $0) }) { first, _ in first }
        let newcomers = changes.compactMap(\.newcomer)
        for account in newcomers {
            if let existing = owners.updateValue(account, forKey: account.credential) {
                throw Failure("that key is already there, as \(existing.title)")
            }
        }
        guard newcomers.count <= leavers.count || staying.count + newcomers.count <= Limits.accounts else {
            throw Self.full
        }
    }
}

extension AccountChange {
    /// The stored account that it acts on.
    fileprivate var subject: Account? {
        if case .update(let account) = self { account } else { leaver }
    }

    /// The account whose key joins the removed.
    fileprivate var leaver: Account? {
        switch self {
        case .remove(let account), .replaceKey(let account, _): account
        case .add, .update: nil
        }
    }

    /// The account whose key joins the current ones.
    fileprivate var newcomer: Account? {
        switch self {
        case .add(let account), .replaceKey(_, let account): account
        case .remove, .update: nil
        }
    }
}

/// Writes changes one after another, and keeps count of the ids and orders that they use up.
private struct ChangeWriter {
    private let vault: Vault
    private let items: AccountItems
    private let stored: [String: Account]
    private let counters: [Credential: UInt64]
    private var currentIDs: Set<String>
    private var removedIDs: Set<String>
    private let orders: AnyIterator<Int>

    init(vault: Vault, items: AccountItems, removed: AccountItems) {
        self.vault = vault
        self.items = items
        stored = Dictionary(items.accounts.map { ($0.id, $0) }) { first, _ in first }
        counters = (items.accounts + removed.accounts).highestCounters
        currentIDs = Set(items.entries.map(\.id))
        removedIDs = Set(removed.entries.map(\.id))
        orders = AnyIterator(items.accounts.nextOrders.makeIterator())
    }

    mutating func write(_ change: AccountChange) throws -> Account {
        switch change {
        case .add(let account):
            var added = caughtUp(account)
            added.id = currentIDs.takeRandomID()
            added.order = orders.next()
            try vault.store.create(.account, id: added.id, value: added.storedURI)
            return added
        case .update(let account):
            let updated = caughtUp(account)
            if updated != stored[account.id] { try vault.save(updated, in: items) }
            return updated
        case .replaceKey(let account, let replacement):
            let old = stored[account.id] ?? account
            // The old key is safe before the new one takes its item.
            try vault.store.create(.removed, id: removedIDs.takeRandomID(), value: old.retired.storedURI)
            var new = caughtUp(replacement)
            new.id = old.id
            new.order = old.order
            try vault.store.setValue(new.storedURI, at: items.entry(of: old).path)
            return new
        case .remove(let account):
            var removed = account
            if !removedIDs.insert(account.id).inserted { removed.id = removedIDs.takeRandomID() }
            try vault.store.setType(.removed, id: removed.id, at: items.entry(of: account).path)
            return removed
        }
    }

    private func caughtUp(_ account: Account) -> Account {
        var account = account
        account.counter = max(account.counter, counters[account.credential] ?? 0)
        return account
    }
}

extension Account {
    /// Without the details that name one account alone, which stay with its new key.
    fileprivate var retired: Account {
        var account = self
        account.details.alias = ""
        account.details.uuid = ""
        account.details.followedFrom = ""
        account.details.others = []
        return account
    }
}

extension Set<String> {
    /// An id that was not among these, and now is.
    mutating func takeRandomID() -> String {
        while true {
            let id = randomID(digits: 8)
            if insert(id).inserted { return id }
        }
    }
}
