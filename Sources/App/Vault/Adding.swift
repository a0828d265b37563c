import Accounts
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

    fileprivate func change(now: Int) -> AccountChange? {
        guard case .added(var account) = outcome else {
            return isUpdate ? stored.map(AccountChange.update) : nil
        }
        account.details.added = account.details.added ?? now
        return .add(account)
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
    /// Adds accounts, with one result for each. It is safe to repeat after an interruption. Nothing is
    /// overwritten: an account that is there gains the details that it lacks, and its HOTP counter catches up.
    /// The `replacements`, which the user has agreed to, are made first.
    package func add(
        _ accounts: [Account], replacing replacements: [Replacement] = [], pictures: IconPictures = [:],
        now: Int,
        progress: (_ fraction: Double) -> Void = { _ in }
    ) throws -> [Addition] {
        try store.keyring.prepare()
        var replaced = try replace(replacements, among: accounts)
        var additions: [Addition] = []
        var changes: [AccountChange] = []
        let results = try attempt(pictures: pictures) { current, removed in
            additions = try Self.preview(adding: accounts, to: current, removed: removed)
            changes = additions.compactMap { $0.change(now: now) }
            return changes
        } progress: {
            progress(Double($0) / Double(changes.count))
        }
        let written = Dictionary(zip(changes.map(\.result?.credential), results)) { first, _ in first }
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
            return Addition(offered: planned.offered, outcome: .added(new), replaced: old)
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

    /// Replaces keys, and returns the old accounts by their new credentials.
    private func replace(_ replacements: [Replacement], among offered: [Account]) throws -> [Credential:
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
                return .replaceKey(of: old, with: new)
            }
        }
        return replaced
    }
}
