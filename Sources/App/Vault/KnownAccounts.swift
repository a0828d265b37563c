import Accounts
import Gets
import Merging
import Names
import Platform
import Support

/// The fingerprints of the keys that this installation has seen. They are kept outside the keyring, so that
/// a keyring which comes back without them is noticed. It is changed only under the accounts' lock.
struct KnownAccounts: Codable, Equatable {
    var present: Set<UInt64> = []
    var lost: Set<UInt64> = []
}

extension Vault {
    /// How many accounts there should be, for when the keyring cannot say.
    package func accountsLastSeen() throws(Failure) -> Int {
        try knownFile.read().map { $0.present.count + $0.lost.count } ?? 0
    }

    /// Every account that there should be, also while the lock is closed.
    package var knownFingerprints: Set<UInt64> { storedCensus.present.union(storedCensus.lost) }

    /// Stops counting the lost accounts, and returns how many there were.
    package func forgetLostAccounts() throws -> Int {
        try exclusively {
            var known = try recountKnown(of: read(.current))
            let lost = known.lost
            known.lost = []
            try knownFile.set(known)
            return lost.count
        }
    }

    /// Reads everything for a backup, under the file lock, so that no import is half done. `lost` has fingerprints.
    package func settledContents() throws -> (
        accounts: Loaded<[Account]>, removed: Loaded<[Account]>, collection: Loaded<CatchCollection>,
        lost: Set<UInt64>
    ) {
        try exclusively {
            let items = try read(.current)
            let known = try recountKnown(of: items)
            // The loss of an account that was backed up must be noticed. A full disk here must not stop the backup.
            try? knownFile.set(known)
            return (items.loaded, try read(.removed).loaded, try collection(), known.lost)
        }
    }

    /// Adds how many accounts are gone that we did not remove. While nothing changes it costs one small read.
    func countingLost(beside accounts: Loaded<[Account]>) -> Loaded<[Account]> {
        var loaded = accounts
        do { loaded.lost = try countLost(beside: accounts.value) } catch {
            loaded.lossCheckFault = Failure(error).at(.cannotCountLost)
        }
        return loaded
    }

    private func countLost(beside accounts: [Account]) throws -> Int {
        isCensusStale = true
        let known = try knownFile.read() ?? KnownAccounts()
        isCensusStale = known.present != accounts.fingerprints
        guard !known.present.isSubset(of: accounts.fingerprints) else {
            return known.lost.subtracting(accounts.fingerprints).count
        }
        // While another program holds the lock it is changing the accounts, so the stored count has to do.
        return try Files.ifUnlocked(locations.path(of: .accounts)) {
            try recountKnown(of: read(.current)).lost.count
        } ?? known.lost.count
    }

    /// Writes down the accounts that there are now, if a read has found the census out of date.
    package func updateCensus() throws {
        guard isCensusStale else { return }
        isCensusStale = false
        try Files.ifUnlocked(locations.path(of: .accounts)) {
            try knownFile.set(recountKnown(of: read(.current)))
        }
    }

    /// A disk that is too full for this must not undo the change. The next `updateCensus` tries again, and reports it.
    func remember(added keys: Set<Credential>) {
        try? amendKnown { known in
            known.present.formUnion(keys.map(\.fingerprint))
            known.lost.subtract(known.present)
        }
    }

    /// Takes purged accounts out of the census. It runs before the deletions, so that an interruption never looks
    /// like a loss.
    func forget(purgedBy changes: [AccountChange], among items: AccountItems) throws(Failure) {
        let deletions = changes.compactMap { if case .purge(let deletion) = $0 { deletion } else { nil } }
        guard !deletions.isEmpty else { return }
        try amendKnown { known in
            for deletion in deletions {
                switch deletion {
                case .account(let account, _): known.present.remove(account.fingerprint)
                case .unreadable(_, .current): known.present.formIntersection(items.accounts.fingerprints)
                case .unreadable(_, .removed): break
                }
            }
        }
    }

    private func amendKnown(_ change: (inout KnownAccounts) -> Void) throws(Failure) {
        let old = storedCensus
        var new = old
        change(&new)
        if new != old { try knownFile.write(new) }
    }

    private func recountKnown(of items: AccountItems) throws -> KnownAccounts {
        let old = storedCensus
        var missing = old.present.union(old.lost).subtracting(items.accounts.fingerprints)
        if !missing.isEmpty { missing.subtract(try read(.removed).accounts.fingerprints) }
        // An item that cannot be read has a warning of its own, and may well be the one that is missing.
        let mayBeThere =
            missing.subtracting(old.lost).count <= items.entries.count - items.accounts.count
            + items.underOtherPassword
        let lost = mayBeThere ? missing.intersection(old.lost) : missing
        return KnownAccounts(
            present: items.accounts.fingerprints.union(missing.subtracting(lost)), lost: lost)
    }

    /// The census on disk. An unreadable one counts as empty here, since it has a warning of its own and must stop no
    /// change.
    private var storedCensus: KnownAccounts { (try? knownFile.read()) ?? KnownAccounts() }
    private var knownFile: StateFile<KnownAccounts> { locations.file(.knownAccounts) }
}

extension [Account] {
    fileprivate var fingerprints: Set<UInt64> { Set(map(\.credential.fingerprint)) }
}
