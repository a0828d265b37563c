import Accounts
import Merging
import Names
import Support

extension Vault {
    package typealias Plan = (_ current: [Account], _ removed: [Account]) throws -> [AccountChange]

    /// Shows `plan` the accounts as they are now, and makes its changes under the same lock. Returns each
    /// account as its change left it. An interruption leaves each change made or not made, and loses no key.
    /// Of `pictures`, those that an account then shows are stored.
    ///
    /// What destroys a key or a note is put to the access policy, unless it `isAuthorised`: it comes from a followed
    /// phone, or from a recovery that has asked already.
    @discardableResult
    package func change(pictures: IconPictures = [:], isAuthorised: Bool = false, _ plan: Plan) throws
        -> [Account]
    {
        try attempt(pictures: pictures, isAuthorised: isAuthorised, plan).compactMap { try $0.get() }
    }

    /// As `change`, with a result for each change. After the first write that fails, no other is tried.
    package func attempt(
        pictures offered: IconPictures = [:], isAuthorised: Bool = false, _ plan: Plan,
        progress: (_ done: Int) throws -> Void = { _ in }
    ) throws -> [Result<
        Account?, any Error
    >] {
        try exclusively {
            let current = try read(.current)
            let removed = try read(.removed)
            let rules = ChangeRules(current: current, removed: removed)
            let changes = try plan(current.accounts, removed.accounts)
            try rules.check(changes)
            if !isAuthorised && changes.contains(where: rules.destroys) { try lock.require(.destruction) }
            let gainsKeys = changes.contains { $0.newcomer != nil }
            if gainsKeys { try store.keyring.prepare() }
            if changes.contains(where: \.bringsKey) { try lock.checkFitForKeys() }
            let before = current.accounts + removed.accounts
            try pictures.store(offered, for: before + changes.compactMap(\.result))
            for case .replaceKey(let old, let new, _) in changes { try pictures.copy(from: old, to: new) }
            try forget(purgedBy: changes, among: current)
            var writer = ChangeWriter(store: store, current: current, removed: removed)
            var results: [Result<Account?, any Error>] = []
            var written = 0
            do {
                for change in changes {
                    results.append(.success(try writer.write(change)))
                    written += 1
                    try progress(written)
                }
            } catch  where results.count < changes.count {
                results += changes[results.count...].map { _ in .failure(error) }
            }
            dropPictures(after: Array(changes.prefix(written)), of: before)
            return gainsKeys ? verified(results, of: changes) : results
        }
    }

    /// Runs `work` on a merge of the stored accounts, and writes the changes, as `attempt` does.
    package func merge(
        pictures: IconPictures = [:], isAuthorised: Bool = false, now: Int,
        progress: (Double) -> Void = { _ in },
        _ work: (inout Merge) throws -> Void
    ) throws -> MergeOutcome {
        var merge = Merge(now: now)
        var changes: [AccountChange] = []
        let results = try attempt(pictures: pictures, isAuthorised: isAuthorised) { current, removed in
            merge = Merge(current: current, removed: removed, now: now)
            try work(&merge)
            changes = merge.changes
            return changes
        } progress: {
            progress(Double($0) / Double(changes.count))
        }
        return MergeOutcome(merge: merge, writes: Array(zip(changes, results)))
    }

    /// Deletes the pictures that no account shows any more.
    private func dropPictures(after changes: [AccountChange], of before: [Account]) {
        var staying = before
        var leaving: [Account] = []
        for change in changes {
            guard let old = change.losingPictures(among: before), let index = staying.firstIndex(of: old)
            else { continue }
            leaving.append(staying.remove(at: index))
        }
        do { try pictures.remove(of: leaving, keeping: staying + changes.compactMap(\.result)) } catch {
            warn(error)
        }
    }

    /// Turns a success into a failure if its key cannot be read back.
    private func verified(_ results: [Result<Account?, any Error>], of changes: [AccountChange]) -> [Result<
        Account?, any Error
    >] {
        store.keyring.settle().map(warn)
        let stored = Result { Set(try read(.current).accounts.map(\.credential)) }
        remember(added: (try? stored.get()) ?? [])
        return zip(results, changes).map { result, change in
            guard case .success = result, let newcomer = change.newcomer else { return result }
            return switch stored {
            case .success(let kept):
                kept.contains(newcomer.credential) ? result : .failure(Failure(.keyNotKept))
            case .failure(let error): .failure(Failure(error).at(.cannotConfirmKey))
            }
        }
    }
}

/// A merge, and how each of its changes was written.
package struct MergeOutcome {
    package let merge: Merge
    package let writes: [(change: AccountChange, result: Result<Account?, any Error>)]

    /// Returns the merge, or throws the first failure to write.
    @discardableResult
    package func whole() throws -> Merge {
        for write in writes { _ = try write.result.get() }
        return merge
    }
}
