import Accounts
import Support

/// A keyring item that is to be deleted for good.
package enum Deletion: Equatable, Sendable {
    case account(Account, AccountState)
    case unreadable(id: String, AccountState)

    package var state: AccountState {
        switch self {
        case .account(_, let state), .unreadable(_, let state): state
        }
    }

    package var title: String {
        switch self {
        case .account(let account, _): account.title
        case .unreadable(let id, _): "the unreadable item \(id.quoted)"
        }
    }
}

extension Vault {
    /// Returns the account with the id that it has among the removed.
    @discardableResult
    package func remove(_ account: Account) throws -> Account {
        try editing(.current) { try transfer(account, from: $0, to: read(.removed)) }
    }

    package func restore(_ account: Account) throws {
        try editing(.removed) { removed in
            let current = try read(.current)
            if let existing = current.accounts.first(where: { $0.credential == account.credential }) {
                throw Failure("\(account.title) is already there, as \(existing.title)")
            }
            guard current.accounts.count < Limits.accounts else { throw Self.full }
            _ = try transfer(account, from: removed, to: current)
        }
    }

    /// For good. `deleted` hears of each as it goes, since a failure can come after some.
    package func purge(_ deletions: [Deletion], deleted: (Deletion) throws -> Void) throws {
        for (state, deletions) in Dictionary(grouping: deletions, by: \.state) {
            try editing(state) { items in
                let paths = try deletions.map { try path(of: $0, in: items) }
                try separateCopies(in: items)
                try forget(purging: deletions, among: items)
                for (deletion, path) in zip(deletions, paths) {
                    try store.delete(at: path)
                    try deleted(deletion)
                }
            }
        }
    }

    private func path(of deletion: Deletion, in items: AccountItems) throws(Failure) -> String {
        switch deletion {
        case .unreadable(let id, _): return try items.unreadableEntry(id: id).path
        case .account(let account, _):
            let entry = try items.entry(of: account)
            guard try entry.stored.get().title == account.title else {
                throw Failure("\(account.title) has been renamed meanwhile, and was not deleted")
            }
            return entry.path
        }
    }

    private func transfer(_ account: Account, from source: AccountItems, to destination: AccountItems) throws
        -> Account
    {
        let path = try source.entry(of: account).path
        try separateCopies(in: source)
        var moved = account
        moved.id = destination.freeID(for: account.id)
        try store.setType(destination.state.itemType, id: moved.id, at: path)
        return moved
    }

    /// Writes down the id and the counter that each copy goes by, or they would change as another copy leaves.
    func separateCopies(in items: AccountItems) throws {
        for entry in items.entries where entry.id != entry.storedID {
            try store.setType(items.state.itemType, id: entry.id, at: entry.path)
        }
        for account in items.accounts {
            let isBehind = try items.entry(of: account).stored.get().counter < account.counter
            if isBehind { try save(account, in: items) }
        }
    }
}
