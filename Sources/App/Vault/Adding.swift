import Accounts
import Merging
import Names
import Support

/// What became of one account that was offered to the vault.
package struct Addition: Sendable {
    package enum Outcome: Sendable {
        /// The account as it was stored, with its id.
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

    fileprivate init(_ offered: Account, _ arrival: Merge.Arrival) {
        self.offered = offered
        outcome = arrival.isNew ? .added(arrival.account) : .duplicate(arrival.account)
        isUpdate = arrival.isUpdate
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
    /// Adds accounts by the merge's rules for an import, with one result for each. It is safe to repeat after an
    /// interruption. The `replacements`, which the user has agreed to, are made first.
    package func add(
        _ accounts: [Account], replacing replacements: [Replacement] = [], pictures: IconPictures = [:],
        now: Int, progress: (_ fraction: Double) -> Void = { _ in }
    ) throws -> [Addition] {
        try store.keyring.prepare()
        var replaced = try replace(replacements, among: accounts, now: now)
        var additions: [Addition] = []
        let writes = try merge(pictures: pictures, now: now, progress: progress) {
            additions = try Self.import(accounts, into: &$0)
        }.writes
        let written = Dictionary(writes.map { ($0.change.result?.credential, $0.result) }) { first, _ in first
        }
        return additions.map { planned in
            var addition = planned
            switch (written[planned.offered.credential], planned.outcome) {
            case (.failure(let error), _): addition.outcome = .failed(Failure(error))
            case (.success(let stored?), .added): addition.outcome = .added(stored)
            case (.success(let stored?), _): addition.outcome = .duplicate(stored)
            default: break
            }
            guard let old = replaced.removeValue(forKey: planned.offered.credential),
                let new = addition.stored
            else { return addition }
            addition.outcome = .added(new)
            addition.isUpdate = false
            addition.replaced = old
            return addition
        }
    }

    /// What `add` would answer if these were all that the keyring held. Nothing is read or written.
    package static func preview(adding accounts: [Account], to stored: [Account], now: Int) throws(Failure)
        -> [Addition]
    {
        var merge = Merge(current: stored, now: now)
        return try Self.import(accounts, into: &merge)
    }

    private static func `import`(_ accounts: [Account], into merge: inout Merge) throws(Failure) -> [Addition]
    {
        let additions = zip(accounts, merge.import(accounts)).map(Addition.init)
        guard merge.accounts(.current).count <= Limits.accounts else { throw full }
        return additions
    }

    /// Replaces keys, and returns the old accounts by their new credentials.
    private func replace(_ replacements: [Replacement], among offered: [Account], now: Int) throws
        -> [Credential:
        Account]
    {
        guard !replacements.isEmpty else { return [:] }
        var replaced: [Credential: Account] = [:]
        let byFingerprint = Dictionary(grouping: offered, by: \.credential.fingerprint)
        try change { current, _ in
            let stored = VaultContents(current)
            return try replacements.map { replacement in
                let old = try stored.account(replacement.old)
                let key = try byFingerprint[replacement.new.fingerprint, default: []].latest(
                    of: replacement.new)
                var new = old
                new.credential = key.credential
                new.counter = key.counter
                replaced[key.credential] = old
                return .replaceKey(of: old, with: new.edited(from: old, at: now))
            }
        }
        return replaced
    }
}
