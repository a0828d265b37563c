import Accounts
import Names
import Support

/// What every change to the accounts must keep true. It is checked before anything is written.
struct ChangeRules {
    let current: AccountItems
    let removed: AccountItems

    /// Returns the changes as they are to be made: a newcomer whose alias is taken goes without.
    func admit(_ changes: [AccountChange], warn: (Failure) -> Void) throws(Failure) -> [AccountChange] {
        var paths: Set<String> = []
        for change in changes {
            let entry = try entry(of: change)
            guard entry.map({ paths.insert($0.path).inserted }) ?? true else {
                throw Failure(.changedTwice)
            }
            // An account that is already too large may change as long as it does not grow. One that brings its id is
            // from a backup, and is exempt.
            let allowed = max(Limits.accountBytes, (try? entry?.stored.get().size) ?? 0)
            let isRecovered = entry == nil && change.result?.id.isEmpty == false
            guard isRecovered || change.result?.size ?? 0 <= allowed else {
                throw Failure(.accountTooLarge, ["kibibytes": Limits.accountBytes >> 10])
            }
        }
        let leavers = Set(changes.compactMap(\.leaver?.id))
        let staying = current.accounts.filter { !leavers.contains($0.id) }
        try check(newcomers: changes.compactMap(\.newcomer), beside: staying)
        var aliases = Set(staying.map { $0.details.alias.lowercased() })
        return changes.map { change in
            guard var account = change.newcomer, !account.details.alias.isEmpty,
                !aliases.insert(account.details.alias.lowercased()).inserted
            else { return change }
            warn(
                Failure(.aliasLost, ["account": account.title, "alias": account.details.alias.quoted]))
            account.details.alias = ""
            return change.with(newcomer: account)
        }
    }

    /// Whether a change deletes or overwrites a key or a note. Setting a counter counts too, since any counter's code
    /// could then be taken and the counter put back.
    func destroys(_ change: AccountChange) -> Bool {
        switch change {
        case .purge, .replaceKey, .recount: return true
        case .add, .addRemoved, .remove: return false
        case .update(let account), .restore(let account):
            let note = (try? entry(of: change)?.stored.get().details.note) ?? ""
            return !note.isEmpty && note != account.details.note
        }
    }

    private func check(newcomers: [Account], beside staying: [Account]) throws(Failure) {
        var owners = Dictionary(staying.map { ($0.credential, $0) }) { first, _ in first }
        for account in newcomers {
            if let existing = owners.updateValue(account, forKey: account.credential) {
                throw Failure(.keyKnown, ["account": existing.title])
            }
        }
        guard staying.count + newcomers.count <= max(Limits.accounts, current.accounts.count) else {
            throw Vault.full
        }
    }

    /// The item that a change acts on.
    private func entry(of change: AccountChange) throws(Failure) -> AccountItems.Entry? {
        switch change {
        case .add, .addRemoved: nil
        case .update(let account), .recount(let account), .replaceKey(let account, _), .remove(let account):
            try current.entry(of: account)
        case .restore(let account): try removed.entry(of: account)
        case .purge(let deletion): try (deletion.state == .current ? current : removed).entry(of: deletion)
        }
    }
}

extension AccountChange {
    /// The account whose key joins the current ones.
    var newcomer: Account? {
        switch self {
        case .add(let account), .replaceKey(_, let account), .restore(let account): account
        case .addRemoved, .remove, .update, .recount, .purge: nil
        }
    }

    /// Whether it writes a key that the keyring did not have.
    var bringsKey: Bool {
        switch self {
        case .add, .addRemoved, .replaceKey: true
        case .update, .recount, .remove, .restore, .purge: false
        }
    }

    /// The stored account whose pictures may not be needed afterwards.
    func losingPictures(among stored: [Account]) -> Account? {
        switch self {
        case .purge(.account(let account, _)): stored.first(where: account.isSame)
        case .update(let account): stored.first(where: account.isSame)
        default: nil
        }
    }

    /// The account that is written.
    package var result: Account? {
        switch self {
        case .update(let account), .recount(let account), .addRemoved(let account): account
        default: newcomer
        }
    }

    /// The account whose key leaves the current ones.
    fileprivate var leaver: AccountInfo? {
        switch self {
        case .remove(let account), .replaceKey(let account, _): account.info
        case .purge(.account(let account, .current)): account
        case .add, .addRemoved, .update, .recount, .restore, .purge: nil
        }
    }

    fileprivate func with(newcomer: Account) -> AccountChange {
        switch self {
        case .replaceKey(let old, _): .replaceKey(of: old, with: newcomer)
        case .restore: .restore(newcomer)
        default: .add(newcomer)
        }
    }
}
