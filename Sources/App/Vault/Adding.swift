import OTP
import Support

/// What became of one account that was offered to the vault.
package struct Addition: Sendable {
    package enum Outcome: Sendable {
        /// As it was read back, with its id.
        case added(Account)
        /// The account that was already there.
        case duplicate(Account)
        case failed(Failure)
    }

    package let offered: Account
    package let outcome: Outcome
}

extension [Addition] {
    package var added: [Account] {
        compactMap { if case .added(let stored) = $0.outcome { stored } else { nil } }
    }

    /// Those that were already there.
    package var twins: [Account] {
        compactMap { if case .duplicate(let twin) = $0.outcome { twin } else { nil } }
    }

    package var failures: [(account: Account, failure: Failure)] {
        compactMap { if case .failed(let failure) = $0.outcome { ($0.offered, failure) } else { nil } }
    }
}

extension Vault {
    /// Gives one result for each account, in order, and is safe to repeat after an interruption. Nothing
    /// is overwritten, except that a HOTP counter catches up with a duplicate that is further on.
    package func add(_ accounts: [Account], progress: (_ done: Int) -> Void = { _ in }) throws -> [Addition] {
        try store.prepare()
        return try editing(.current) { items in
            var known = Dictionary(items.accounts.map { ($0.credential, $0) }) { first, _ in first }
            let new = Set(accounts.map(\.credential)).subtracting(known.keys)
            guard items.entries.count + new.count <= Limits.accounts else { throw Self.full }
            let counters = try highestCounters(among: accounts)
            var ids = Set(items.entries.map(\.id))
            var orders = items.accounts.nextOrders.makeIterator()
            var outcomes: [Addition.Outcome] = []
            do {
                for var account in accounts {
                    let counter = counters[account.credential] ?? 0
                    if var twin = known[account.credential] {
                        if twin.counter < counter {
                            twin.counter = counter
                            try save(twin, in: items)
                            known[twin.credential] = twin
                        }
                        outcomes.append(.duplicate(twin))
                    } else {
                        account.id = ids.takeRandomID()
                        account.order = orders.next()
                        account.counter = counter
                        try store.create(.account, id: account.id, value: account.storedURI)
                        known[account.credential] = account
                        outcomes.append(.added(account))
                    }
                    progress(outcomes.count)
                }
            } catch {
                outcomes += accounts.dropFirst(outcomes.count).map { _ in .failed(Failure(error)) }
            }
            return zip(accounts, new.isEmpty ? outcomes : verified(outcomes)).map(Addition.init)
        }
    }

    /// What `add` would answer if `stored` were all that the keyring held. Nothing is read or written.
    package static func preview(adding accounts: [Account], to stored: [Account]) throws(Failure)
        -> [Addition]
    {
        var known = Dictionary(stored.map { ($0.credential, $0) }) { first, _ in first }
        let outcomes: [Addition.Outcome] = accounts.map { account in
            if let twin = known[account.credential] { return .duplicate(twin) }
            known[account.credential] = account
            return .added(account)
        }
        guard known.count <= Limits.accounts else { throw full }
        return zip(accounts, outcomes).map(Addition.init)
    }

    /// A counter never goes back, not even by removing an account and adding it again.
    private func highestCounters(among accounts: [Account]) throws -> [Credential: UInt64] {
        let counted = accounts.filter { $0.credential.scheme == .hotp }
        let removed = counted.isEmpty ? [] : try read(.removed).accounts
        return (counted + removed).highestCounters
    }

    /// Only what can be read back counts as added.
    private func verified(_ outcomes: [Addition.Outcome]) -> [Addition.Outcome] {
        store.settle()
        let stored = Result { Dictionary(try read(.current).accounts.map { ($0.id, $0) }) { $1 } }
        return outcomes.map { outcome in
            guard case .added(let account) = outcome else { return outcome }
            switch stored.map({ $0[account.id] }) {
            case .success(let kept?) where kept.credential == account.credential: return .added(kept)
            case .success: return .failed(Failure("the keyring did not keep it"))
            case .failure(let error): return .failed(Failure(error).at("cannot confirm that it was stored"))
            }
        }
    }
}
