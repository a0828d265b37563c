import Crypto
import OTP
import Support

extension Vault {
    package enum Addition: Sendable {
        /// As it was read back, with its id.
        case added(Account)
        /// The account that was already there.
        case duplicate(Account)
        case failed(Failure)
    }

    /// Gives one result for each account, in order, and is safe to repeat after an interruption. Nothing
    /// is overwritten, except that a HOTP counter catches up with a duplicate that is further on.
    package func add(_ accounts: [Account], progress: (_ done: Int) -> Void = { _ in }) throws -> [Addition] {
        try keyring.prepare()
        return try editing(.current) { stock in
            var known = Dictionary(stock.accounts.map { ($0.credential, $0) }) { first, _ in first }
            let new = Set(accounts.map(\.credential)).subtracting(known.keys)
            guard stock.paths.count + new.count <= Limits.accounts else { throw Self.full }
            let counters = try highestCounters(among: accounts)
            var ids = Set(stock.paths.keys)
            var orders = stock.accounts.nextOrders.makeIterator()
            var results: [Addition] = []
            do {
                for var account in accounts {
                    let counter = counters[account.credential] ?? 0
                    if var twin = known[account.credential] {
                        if twin.counter < counter {
                            twin.counter = counter
                            try keyring.setValue(twin.storedURI, at: stock.path(of: twin.id))
                            known[twin.credential] = twin
                        }
                        results.append(.duplicate(twin))
                    } else {
                        repeat { account.id = randomID(digits: 8) } while !ids.insert(account.id).inserted
                        account.order = orders.next()
                        account.counter = counter
                        try keyring.create(.account, id: account.id, value: account.storedURI)
                        known[account.credential] = account
                        results.append(.added(account))
                    }
                    progress(results.count)
                }
            } catch {
                results += accounts.dropFirst(results.count).map { _ in .failed(Failure(error)) }
            }
            return new.isEmpty ? results : verified(results)
        }
    }

    /// What `add` would answer if `stored` were all that the keyring held. Nothing is read or written.
    package static func preview(adding accounts: [Account], to stored: [Account]) throws(Failure)
        -> [Addition]
    {
        var known = Dictionary(stored.map { ($0.credential, $0) }) { first, _ in first }
        let results: [Addition] = accounts.map { account in
            if let twin = known[account.credential] { return .duplicate(twin) }
            known[account.credential] = account
            return .added(account)
        }
        guard known.count <= Limits.accounts else { throw full }
        return results
    }

    /// A counter never goes back, not even by removing an account and adding it again.
    private func highestCounters(among accounts: [Account]) throws -> [Credential: UInt64] {
        let counted = accounts.filter { $0.credential.scheme == .hotp }
        let removed = counted.isEmpty ? [] : try read(.removed).accounts
        return (counted + removed).highestCounters
    }

    /// Only what can be read back counts as added.
    private func verified(_ results: [Addition]) -> [Addition] {
        keyring.settle()
        let stored = Result { Dictionary(try read(.current).accounts.map { ($0.id, $0) }) { $1 } }
        return results.map { result in
            guard case .added(let account) = result else { return result }
            switch stored.map({ $0[account.id] }) {
            case .success(let kept?) where kept.credential == account.credential: return .added(kept)
            case .success: return .failed(Failure("the keyring did not keep it"))
            case .failure(let error): return .failed(Failure(error).at("cannot confirm that it was stored"))
            }
        }
    }
}

extension [Account] {
    var highestCounters: [Credential: UInt64] {
        Dictionary(map { ($0.credential, $0.counter) }, uniquingKeysWith: Swift.max)
    }
}
