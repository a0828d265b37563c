import Accounts
import Keyring
import Names
import Sealing
import Support

extension AccountState {
    var itemType: Keyring.ItemType { self == .current ? .account : .removed }
}

/// The current accounts or the removed ones, and the keyring items that hold them.
///
/// Copying an entry in a password manager copies its id and its HOTP counter too. Copies of `x` go by
/// `x~2` and so on, and all copies of a key count on from the highest counter.
struct AccountItems {
    struct Entry {
        let path: String
        /// Unique among these items.
        let id: String
        let storedID: String
        let stored: Result<Account, Failure>
    }

    let state: AccountState
    let entries: [Entry]
    /// In list order.
    let accounts: [Account]
    /// How many more are sealed under a password that has not been given.
    let underOtherPassword: Int
    /// Whether any are sealed by a lock that was given up.
    let hasAbandoned: Bool
    private let isLockOn: Bool
    private let entriesByID: [String: Entry]

    init(
        _ items: [SealedStore.Item<Account>], outOfReach: [KeyRing.Standing?], isLockOn: Bool,
        state: AccountState
    ) {
        var ids = UniqueIDs(reserving: items.map(\.id))
        self.state = state
        self.isLockOn = isLockOn
        underOtherPassword = outOfReach.count { $0 == .live || $0 == .retired }
        hasAbandoned = outOfReach.contains(.abandoned)
        entries = items.map { Entry(path: $0.path, id: ids.take($0.id), storedID: $0.id, stored: $0.value) }
        entriesByID = Dictionary(entries.map { ($0.id, $0) }) { first, _ in first }
        let counters = items.compactMap { try? $0.value.get() }.highestCounters
        accounts =
            entries.compactMap { entry in
                guard case .success(var account) = entry.stored else { return nil }
                account.id = entry.id
                account.counter = counters[account.credential] ?? account.counter
                return account
            }.inListOrder
    }

    var loaded: Loaded<[Account]> {
        var loaded = Loaded(value: accounts, faults: [])
        for entry in entries {
            guard case .failure(let failure) = entry.stored else { continue }
            loaded.faults.append(failure.at(.cannotReadItem, ["id": entry.id.quoted]))
            loaded.unreadableIDs.append(entry.id)
        }
        if underOtherPassword > 0 {
            loaded.faults.append(
                .sealedItems(underOtherPassword, isLockOn: isLockOn))
        }
        return loaded
    }

    /// Finds an account's item. It matches the key too, since the id may be another account's by now.
    func entry(of subject: some Findable) throws(Failure) -> Entry {
        let account = subject.info
        guard let entry = entriesByID[account.id],
            (try? entry.stored.get())?.credential.fingerprint == account.fingerprint
        else {
            throw Failure(.accountGone, ["account": account.title])
        }
        return entry
    }

    /// Finds the item to delete, and throws if it has changed since the user agreed.
    func entry(of deletion: Deletion) throws(Failure) -> Entry {
        switch deletion {
        case .unreadable(let id, _):
            guard let entry = entriesByID[id], case .failure = entry.stored else {
                throw Failure(.accountGone, ["account": deletion.title])
            }
            return entry
        case .account(let account, _):
            let entry = try entry(of: account)
            guard try entry.stored.get().title == account.title else {
                throw Failure(.accountRenamed, ["account": account.title])
            }
            return entry
        }
    }

}

/// Makes ids unique: the first `x` stays, and later ones become `x~2` and so on.
struct UniqueIDs {
    private let reserved: Set<String>
    private var taken: Set<String> = []
    private var lastNumbers: [String: Int] = [:]

    /// A numbered id never equals one of `ids`.
    init(reserving ids: [String]) { reserved = Set(ids) }

    mutating func take(_ wanted: String) -> String {
        var id = wanted
        while taken.contains(id) || (id != wanted && reserved.contains(id)) {
            let number = lastNumbers[wanted, default: 1] + 1
            lastNumbers[wanted] = number
            id = "\(wanted)~\(number)"
        }
        taken.insert(id)
        return id
    }
}

extension [Account] {
    /// The highest counter of each HOTP key.
    var highestCounters: [Credential: UInt64] {
        let counted = filter { $0.credential.scheme == .hotp }
        return Dictionary(counted.map { ($0.credential, $0.counter) }, uniquingKeysWith: Swift.max)
    }
}
