import Accounts
import Context
import Formats
import Merging
import Support
import Vault

extension IconPack {
    package struct Outcome: Sendable {
        package let given: Int
        /// Why a picture that the pack promises could not be taken.
        package let faults: [Failure]
    }

    /// Gives the pack's pictures to the accounts that have none, or `replacing`, to all that it has one for.
    package func apply(in context: Context, replacing: Bool) throws
        -> Outcome
    {
        let pictures = context.pictures
        var faults: [Failure] = []
        let given = try context.vault.change { current, _ in
            var changes: [AccountChange] = []
            for account in current where replacing || !pictures.has(.own, of: account) {
                let found: IconPicture?
                do throws(Failure) {
                    found = try picture(for: account)
                } catch {
                    faults.append(error.at(account.title))
                    continue
                }
                guard let found else { continue }
                var pictured = account
                pictured.details.icon = found.hash
                try pictures.store([found.hash: found], for: [pictured])
                changes.append(.update(pictured.edited(from: account, at: context.now)))
            }
            return changes
        }
        return Outcome(given: given.count, faults: faults)
    }
}
