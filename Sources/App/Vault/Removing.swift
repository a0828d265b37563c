import Accounts
import Names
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
    /// Removes an account, and returns it with the id that it has among the removed.
    @discardableResult
    package func remove(_ account: Account) throws -> Account {
        try change { current, _ in [.remove(try current.latest(of: account))] }[0]
    }

    package func restore(_ account: Account) throws {
        try change { _, removed in [.restore(try removed.latest(of: account))] }
    }

    /// Deletes items for good. `deleted` hears of each as it goes, since a failure can come after some.
    package func purge(_ deletions: [Deletion], deleted: (Deletion) throws -> Void) throws {
        try lock.requirePassword()
        let results = try attempt { _, _ in
            deletions.map(AccountChange.purge)
        } progress: {
            try deleted(deletions[$0 - 1])
        }
        for result in results { _ = try result.get() }
    }
}
