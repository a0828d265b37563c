import Accounts
import Context
import Merging
import Names
import Support
import Vault

extension Context {
    /// Removes an account, and returns it with the id that it has among the removed.
    @discardableResult
    package func remove(_ account: some Findable) throws -> AccountInfo {
        try vault.change { current, _ in
            [.remove(try current.latest(of: account).removed(because: .user, at: now))]
        }[0].info
    }

    package func restore(_ account: some Findable) throws {
        try vault.merge(now: now) { try $0.restore(account) }.whole().troubles.forEach(warn)
    }

    /// Chooses between an account's key and the other one that the phone has.
    package func settle(_ account: some Findable, usingPhonesKey: Bool) throws {
        try vault.merge(now: now) { try $0.settle(account, usingPhonesKey: usingPhonesKey) }.whole()
    }

    /// Deletes items for good. `deleted` hears of each as it goes, since a failure can come after some.
    package func purge(_ deletions: [Deletion], deleted: (Deletion) throws -> Void) throws {
        let results = try vault.attempt { current, _ in
            deletions.map(AccountChange.purge) + endedDisputes(among: current, by: deletions)
        } progress: {
            if $0 <= deletions.count { try deleted(deletions[$0 - 1]) }
        }
        for result in results { _ = try result.get() }
    }

    /// Deleting the phone's key answers the dispute about it.
    private func endedDisputes(among current: [Account], by deletions: [Deletion]) -> [AccountChange] {
        let keys = Set(
            deletions.compactMap {
                if case .account(let account, _) = $0 { account.fingerprint } else { nil }
            })
        return current.filter {
            $0.details.history.disputedKey.map(keys.contains) == true
                && !keys.contains($0.credential.fingerprint)
        }.map {
            var settled = $0
            settled.details.history.disputedKey = nil
            return .update(settled)
        }
    }
}
