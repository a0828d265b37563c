import Accounts
import Platform
import Support

/// What became of one account that was offered to the vault.
package struct Addition: Sendable {
    package enum Outcome: Sendable {
        /// As it was read back, with its id.
        case added(Account)
        /// The account that was already there, with what it has gained.
        case duplicate(Account)
        case failed(Failure)
    }

    package let offered: Account
    package internal(set) var outcome: Outcome
    /// Whether the account that was already there gains details or a higher counter.
    package internal(set) var isUpdate: Bool = false
    /// The account whose key this one has taken the place of.
    package internal(set) var replaced: Account?

    package var stored: Account? {
        switch outcome {
        case .added(let account), .duplicate(let account): account
        case .failed: nil
        }
    }
}

extension [Addition] {
    package var added: [Account] {
        compactMap { if case .added(let stored) = $0.outcome { stored } else { nil } }
    }

    /// Those that were already there.
    package var duplicates: [Account] {
        compactMap { if case .duplicate(let existing) = $0.outcome { existing } else { nil } }
    }

    package var updated: [Account] { filter(\.isUpdate).duplicates }

    package var failures: [(account: Account, failure: Failure)] {
        compactMap { if case .failed(let failure) = $0.outcome { ($0.offered, failure) } else { nil } }
    }
}

extension Vault {
    /// Gives one result for each account, in order, and is safe to repeat after an interruption. Nothing
    /// is overwritten: an account that is there gains the details that it lacks, and its HOTP counter
    /// catches up. The `replacements`, which the user has agreed to, are made first.
    package func add(
        _ accounts: [Account], replacing replacements: [Replacement] = [], now: Int = WallClock.now,
        progress: (_ done: Int) -> Void = { _ in }
    ) throws -> [Addition] {
        try store.prepare()
        var replaced = try replace(replacements)
        return try editing(.current) { items in
            let needsCounters = accounts.contains { $0.credential.scheme == .hotp }
            let plan = try Self.preview(
                adding: accounts, to: items.accounts, removed: needsCounters ? read(.removed).accounts : [])
            guard items.entries.count + plan.added.count <= Limits.accounts else { throw Self.full }
            let additions = write(plan, to: items, now: now, progress: progress).map { addition in
                guard let old = replaced.removeValue(forKey: addition.offered.credential),
                    let new = addition.stored
                else { return addition }
                return Addition(offered: addition.offered, outcome: .added(new), replaced: old)
            }
            guard !additions.added.isEmpty else { return additions }
            let kept = verified(additions)
            remember(added: kept.added)
            return kept
        }
    }

    /// What `add` would answer if these were all that the keyring held. Nothing is read or written.
    package static func preview(adding accounts: [Account], to stored: [Account], removed: [Account] = [])
        throws(Failure) -> [Addition]
    {
        // A counter never goes back, not even by removing an account and adding it again.
        let counters = (accounts + removed).highestCounters
        var details: [Credential: Details] = [:]
        for account in accounts {
            details[account.credential, default: Details()].fillGaps(from: account.details)
        }
        var known = Dictionary(stored.map { ($0.credential, $0) }) { first, _ in first }
        var aliases = Set(stored.map { $0.details.alias.lowercased() })
        let additions = accounts.map { offered in
            let existing = known[offered.credential]
            var account = existing ?? offered
            if existing == nil { account.details = Details() }
            account.counter = max(account.counter, counters[offered.credential] ?? 0)
            var gains = details[offered.credential] ?? Details()
            // An alias stands for one account.
            if account.details.alias.isEmpty && !aliases.insert(gains.alias.lowercased()).inserted {
                gains.alias = ""
            }
            account.details.fillGaps(from: gains)
            known[offered.credential] = account
            guard let existing else { return Addition(offered: offered, outcome: .added(account)) }
            return Addition(offered: offered, outcome: .duplicate(account), isUpdate: account != existing)
        }
        guard known.count <= Limits.accounts else { throw full }
        return additions
    }

    /// Returns the old accounts by their new credentials.
    private func replace(_ replacements: [Replacement]) throws -> [Credential: Account] {
        guard !replacements.isEmpty else { return [:] }
        try change { current, _ in
            let byID = Dictionary(grouping: current, by: \.id)
            return try replacements.map { replacement in
                let old = try byID[replacement.old.id, default: []].latest(of: replacement.old)
                var new = old
                new.credential = replacement.new.credential
                new.counter = replacement.new.counter
                return .replaceKey(of: old, with: new)
            }
        }
        return Dictionary(replacements.map { ($0.new.credential, $0.old) }) { first, _ in first }
    }

    /// After the first write that fails, the rest of the plan is reported as failed and not tried.
    private func write(_ plan: [Addition], to items: AccountItems, now: Int, progress: (Int) -> Void)
        -> [Addition]
    {
        var ids = Set(items.entries.map(\.id))
        var orders = items.accounts.nextOrders.makeIterator()
        var created: [Credential: Account] = [:]
        var written: [Addition] = []
        do {
            for var addition in plan {
                switch addition.outcome {
                case .added(var account):
                    account.id = ids.takeRandomID()
                    account.order = orders.next()
                    if account.details.added == nil { account.details.added = now }
                    try store.create(.account, id: account.id, value: account.storedURI)
                    created[account.credential] = account
                    addition.outcome = .added(account)
                case .duplicate(let existing):
                    if addition.isUpdate { try save(existing, in: items) }
                    addition.outcome = .duplicate(created[existing.credential] ?? existing)
                case .failed: break
                }
                written.append(addition)
                progress(written.count)
            }
        } catch {
            written += plan.dropFirst(written.count).map {
                Addition(offered: $0.offered, outcome: .failed(Failure(error)))
            }
        }
        return written
    }

    /// Only what can be read back counts as added.
    private func verified(_ additions: [Addition]) -> [Addition] {
        store.settle()
        let stored = Result { Dictionary(try read(.current).accounts.map { ($0.id, $0) }) { $1 } }
        return additions.map { addition in
            guard case .added(let account) = addition.outcome else { return addition }
            var checked = addition
            checked.outcome =
                switch stored.map({ $0[account.id] }) {
                case .success(let kept?) where kept.credential == account.credential: .added(kept)
                case .success: .failed(Failure("the keyring did not keep it"))
                case .failure(let error): .failed(Failure(error).at("cannot confirm that it was stored"))
                }
            return checked
        }
    }
}
