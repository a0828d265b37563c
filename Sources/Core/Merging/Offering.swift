import Accounts
import Names
import Support

// What the user asks for: importing, restoring, and settling a dispute.
extension Merge {
    /// What became of one imported account.
    package struct Arrival: Sendable {
        /// The account as it is to be stored.
        package let account: Account
        /// Whether it was not in use before.
        package let isNew: Bool
        /// Whether one that was in use gains details or a higher counter.
        package let isUpdate: Bool
    }

    /// Takes in accounts that the user brings, with one result for each. One that is in use only gains what it lacks.
    /// One that was removed comes back under its new names, with the details that it had.
    package mutating func `import`(_ accounts: [Account]) -> [Arrival] {
        let indices = accounts.map { take(offered: $0) }
        var seen: Set<Int> = []
        return indices.map { index in
            let record = records[index]
            let isFirst = seen.insert(index).inserted
            let wasInUse = record.stored?.state == .current
            return Arrival(
                account: record.account, isNew: isFirst && !wasInUse,
                isUpdate: isFirst && wasInUse && record.account != record.stored?.account)
        }
    }

    /// Brings a removed account back. It never makes a second account of one: a key that is in use gains its details,
    /// and a disputed key takes the place of the one in use.
    package mutating func restore(_ account: some Findable) throws(Failure) {
        let index = try index(of: account, in: .removed)
        if let twin = self.index(ofKey: account.info.fingerprint, in: .current) {
            fold(index, into: twin)
        } else if let owner = disputant(of: index), records[owner].state == .current {
            replaceKey(at: owner, with: records[index].account)
        } else {
            restore(index)
        }
    }

    /// Answers an account's dispute. The key that is not chosen stays among the removed.
    package mutating func settle(_ account: some Findable, usingPhonesKey: Bool) throws(Failure) {
        let index = try index(of: account, in: .current)
        guard let key = records[index].account.details.history.disputedKey else {
            throw Failure(.notDisputed, ["account": account.info.title])
        }
        guard usingPhonesKey else {
            endDispute(at: index)
            // The choice is an edit, which another machine that follows this one must hear of.
            return edit(index) { [now] in
                $0.details.history.hasOwnKey = true
                $0.details.history.record(.key, at: now)
            }
        }
        guard let spare = self.index(ofKey: key, in: .removed) else {
            throw Failure(.disputedKeyGone, ["account": account.info.title])
        }
        replaceKey(at: index, with: records[spare].account)
    }

    private mutating func take(offered: Account) -> Int {
        var account = offered
        // Its source's disputes and removals are not ours.
        account.details.history.disputedKey = nil
        account.details.history.removalReason = nil
        let key = account.credential.fingerprint
        if let index = index(ofKey: key, in: .current) {
            absorb(account, into: index, by: .fillGaps)
            if let removed = self.index(ofKey: key, in: .removed) {
                let counter = records[removed].account.counter
                edit(index) { $0.counter = max($0.counter, counter) }
            }
            return index
        }
        guard let index = index(ofKey: key, in: .removed) else {
            account.details.added = account.details.added ?? now
            return add(account, as: .current)
        }
        // An earlier backup of the phone's app must not bring an account's dead key back into use.
        if !account.details.uuid.isEmpty, let owner = owner(ofKey: key), records[owner].state == .current {
            return owner
        }
        restore(index)
        absorb(account, into: index, by: .fillGaps)
        var renamed = records[index].account
        if !(account.issuer + account.name).isEmpty {
            renamed.rename(issuer: account.issuer, name: account.name)
            renamed.labelPrefix = account.labelPrefix
        }
        edit(index) { [now] in $0 = renamed.edited(from: $0, at: now) }
        return index
    }
}
