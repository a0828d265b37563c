import Context
import Names
import Vault

extension Context {
    /// Removes an account, and returns it with the id that it has among the removed.
    @discardableResult
    package func remove(_ account: some Findable) throws -> AccountInfo {
        try vault.change { current, _ in [.remove(try current.latest(of: account))] }[0].info
    }

    package func restore(_ account: some Findable) throws {
        try vault.change { _, removed in [.restore(try removed.latest(of: account))] }
    }

    /// Deletes items for good. `deleted` hears of each as it goes, since a failure can come after some.
    package func purge(_ deletions: [Deletion], deleted: (Deletion) throws -> Void) throws {
        let results = try vault.attempt { _, _ in
            deletions.map(AccountChange.purge)
        } progress: {
            try deleted(deletions[$0 - 1])
        }
        for result in results { _ = try result.get() }
    }
}
