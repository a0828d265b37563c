import Accounts
import Names
import Support

/// The one merge, for importing, following, recovering and restoring. It starts from the stored accounts, takes in
/// any number of others, and gives the changes to write. It treats a removed account like any other.
package struct Merge: Sendable {
    /// One account, as it is stored and as it is to be.
    struct Record: Sendable {
        let stored: (account: Account, state: AccountState)?
        var account: Account
        /// Nil once another record has taken over its key and its details.
        var state: AccountState?

        var isSpareKey: Bool {
            state == .removed && account.details.history.removalReason?.isSpareKey == true
        }
    }

    let now: Int
    private(set) var records: [Record] = []
    /// A failure for each account that could not take all that it was offered.
    package private(set) var troubles: [Failure] = []
    /// The accounts that kept their own note or icon, since the other was too large or damaged.
    var incomplete: [String] = []
    private var indicesByKey: [UInt64: [Int]] = [:]
    /// The aliases of the accounts in use, in lower case.
    private var aliases: Set<String>

    package init(current: [Account] = [], removed: [Account] = [], now: Int) {
        self.now = now
        aliases = Set(current.map { $0.details.alias.caseless })
        for account in current {
            append(Record(stored: (account, .current), account: account, state: .current))
        }
        for account in removed {
            append(Record(stored: (account, .removed), account: account, state: .removed))
        }
    }

    package func accounts(_ state: AccountState) -> [Account] {
        records.filter { $0.state == state }.map(\.account)
    }

    /// The accounts that come into use, and were not stored at all.
    package var added: [Account] {
        records.filter { $0.stored == nil && $0.state == .current }.map(\.account)
    }

    /// The writes that lead from the stored accounts to the merged ones. Spare keys come first and deletions last,
    /// so that an interruption loses no key.
    package var changes: [AccountChange] {
        let spare = records.filter(\.isSpareKey)
        let others = records.filter { !$0.isSpareKey && $0.state != nil }
        return (spare + others + records.filter { $0.state == nil }).compactMap(\.change)
    }

    // MARK: Finding

    /// The record that has a key, in one state or else preferably in use.
    func index(ofKey fingerprint: UInt64, in state: AccountState? = nil) -> Int? {
        guard let state else {
            return index(ofKey: fingerprint, in: .current) ?? index(ofKey: fingerprint, in: .removed)
        }
        return indicesByKey[fingerprint]?.first {
            records[$0].state == state && records[$0].account.credential.fingerprint == fingerprint
        }
    }

    /// The account that has a key, or that has gone on from it to other keys.
    func owner(ofKey fingerprint: UInt64) -> Int? {
        var seen: Set<UInt64> = []
        var key: UInt64? = fingerprint
        while let next = key, seen.insert(next).inserted, let index = index(ofKey: next) {
            guard records[index].isSpareKey else { return index }
            key = records[index].account.details.history.successorKey
        }
        return nil
    }

    func index(of account: some Findable, in state: AccountState) throws(Failure) -> Int {
        let index = indicesByKey[account.info.fingerprint]?.first {
            records[$0].state == state && records[$0].account.isSame(as: account)
        }
        guard let index else { throw Failure(.accountGone, ["account": account.info.title]) }
        return index
    }

    // MARK: Changing

    /// Adds an account whose key no record has.
    @discardableResult
    mutating func add(_ account: Account, as state: AccountState) -> Int {
        append(Record(stored: nil, account: account, state: state))
        if state == .current { claimAlias(at: records.count - 1, orKeep: "") }
        return records.count - 1
    }

    /// Merges a copy into a record. What would make the account too large costs only this account.
    mutating func absorb(
        _ other: Account, into index: Int, by rule: MergeRule, except unread: Set<Field> = []
    ) {
        let old = records[index].account
        let isRetired = records[index].state == .removed && old.details.history.removalReason == .replaced
        let allowed = max(Limits.accountBytes, old.size)
        var new = old
        new.absorb(other, by: isRetired ? .superseded : rule, except: unread, now: now)
        if new.size > allowed {
            new = old
            new.absorb(other, by: rule, except: unread.union([.note]), now: now)
            if new.size > allowed { new = old }
            if !new.details.hasHad(note: other.details.note) {
                new.details.keepAsNewestEarlierNote(other.details.note)
                troubles.append(Failure(.notesDoNotFit, ["account": old.title]))
                incomplete.append(old.title)
            }
        }
        records[index].account = new
        let hasNewAlias = new.details.alias.caseless != old.details.alias.caseless
        if hasNewAlias && records[index].state == .current {
            claimAlias(at: index, orKeep: old.details.alias)
        }
    }

    mutating func edit(_ index: Int, _ change: (inout Account) -> Void) { change(&records[index].account) }

    mutating func remove(_ index: Int, because reason: RemovalReason) {
        aliases.remove(records[index].account.details.alias.caseless)
        records[index].account = records[index].account.removed(because: reason, at: now)
        records[index].state = .removed
    }

    mutating func restore(_ index: Int) {
        if let owner = disputant(of: index) { edit(owner) { $0.details.history.disputedKey = nil } }
        records[index].account.details.history.removalReason = nil
        records[index].account.details.history.successorKey = nil
        records[index].account.details.history.record(.state, at: now)
        records[index].state = .current
        claimAlias(at: index, orKeep: "")
    }

    /// Moves a record's details into another, and deletes it.
    mutating func fold(_ index: Int, into other: Int) {
        absorb(records[index].account, into: other, by: .fillGaps)
        records[index].state = nil
    }

    /// Gives a record the key of `other`. The old key joins the removed, and the new one leaves them.
    mutating func replaceKey(at index: Int, with other: Account) {
        let old = records[index].account
        let key = other.credential.fingerprint
        let spare = self.index(ofKey: key, in: .removed)
        if old.details.history.disputedKey != key { endDispute(at: index) }
        edit(index) { [now] in
            $0.credential = other.credential
            $0.counter = other.counter
            $0.details.history.disputedKey = nil
            $0.details.history.hasOwnKey = other.details.history.hasOwnKey
            let time = other.details.history[.key]
            if time > $0.details.history[.key] {
                $0.details.history[.key] = time
            } else {
                $0.details.history.record(.key, at: now)
            }
        }
        indicesByKey[key, default: []].append(index)
        if let spare {
            // Its details are an older copy of the account's, so only its note and its counter can be news.
            absorb(records[spare].account, into: index, by: .superseded)
            records[spare].state = nil
        }
        if self.index(ofKey: old.credential.fingerprint, in: .removed) == nil {
            add(old.retired(for: other, at: now), as: .removed)
        }
    }

    // MARK: Disputes

    /// Keeps the phone's key among the removed, until the user chooses between it and the record's own.
    mutating func dispute(_ index: Int, with entry: Account) {
        let key = entry.credential.fingerprint
        guard records[index].account.details.history.disputedKey != key else { return }
        endDispute(at: index)
        edit(index) { $0.details.history.disputedKey = key }
        let spare =
            self.index(ofKey: key, in: .removed)
            ?? add(entry.removed(because: .disputed, at: now), as: .removed)
        records[spare].account.details.history.removalReason = .disputed
        records[spare].account.details.history.successorKey = records[index].account.credential.fingerprint
    }

    /// Keeps the record's own key, and retires the disputed one.
    mutating func endDispute(at index: Int) {
        guard let key = records[index].account.details.history.disputedKey else { return }
        edit(index) { $0.details.history.disputedKey = nil }
        guard let spare = self.index(ofKey: key, in: .removed) else { return }
        records[spare].account.details =
            records[spare].account.retired(for: records[index].account, at: now).details
    }

    /// The record whose dispute is about this record's key.
    func disputant(of index: Int) -> Int? {
        guard records[index].isSpareKey else { return nil }
        let key = records[index].account.credential.fingerprint
        return records.firstIndex { $0.state != nil && $0.account.details.history.disputedKey == key }
    }

    private mutating func append(_ record: Record) {
        indicesByKey[record.account.credential.fingerprint, default: []].append(records.count)
        records.append(record)
    }

    /// An alias stands for one account, so a record whose alias is taken goes back to `old`.
    private mutating func claimAlias(at index: Int, orKeep old: String) {
        let account = records[index].account
        let alias = account.details.alias
        if alias.isEmpty || aliases.insert(alias.caseless).inserted {
            aliases.remove(old.caseless)
        } else {
            troubles.append(Failure(.aliasLost, ["account": account.title, "alias": alias.quoted]))
            records[index].account.details.alias = old
        }
    }
}

extension Merge.Record {
    fileprivate var change: AccountChange? {
        guard let stored else { return state.map { $0 == .current ? .add(account) : .addRemoved(account) } }
        guard let state else { return .purge(.account(stored.account.info, stored.state)) }
        if state != stored.state { return state == .current ? .restore(account) : .remove(account) }
        if account.credential != stored.account.credential {
            return .replaceKey(of: stored.account, with: account, in: state)
        }
        return account == stored.account ? nil : .update(account, in: state)
    }
}
