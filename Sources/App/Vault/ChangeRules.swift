import Accounts
import Merging
import Names
import Support

/// What every change to the accounts must keep true. It is checked before anything is written.
struct ChangeRules {
    let current: AccountItems
    let removed: AccountItems

    func check(_ changes: [AccountChange]) throws(Failure) {
        var paths: Set<String> = []
        for change in changes {
            let entry = try entry(of: change)
            guard entry.map({ paths.insert($0.path).inserted }) ?? true else {
                throw Failure(.changedTwice)
            }
            // An account that is already too large may change as long as it does not grow. One that brings its id is
            // from a backup, and is exempt, as is a key that has been in use.
            let allowed = max(Limits.accountBytes, (try? entry?.stored.get().size) ?? 0)
            let isRetired = change.result?.details.history.removalReason == .replaced
            let isRecovered = entry == nil && (change.result?.id.isEmpty == false || isRetired)
            guard isRecovered || change.result?.size ?? 0 <= allowed else {
                throw Failure(.accountTooLarge, ["kibibytes": Limits.accountBytes >> 10])
            }
        }
        let leavers = Set(changes.compactMap(\.leaver?.id))
        let staying = current.accounts.filter { !leavers.contains($0.id) }
        try check(newcomers: changes.compactMap(\.newcomer), beside: staying)
    }

    /// Whether a change deletes or overwrites a key or a note. Setting a counter counts too, since any counter's code
    /// could then be taken and the counter put back.
    func destroys(_ change: AccountChange) -> Bool {
        switch change {
        case .purge, .replaceKey, .recount: return true
        case .add, .addRemoved, .remove: return false
        case .update(let account, _), .restore(let account):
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
        case .recount(let account), .remove(let account): try current.entry(of: account)
        case .update(let account, let state), .replaceKey(let account, _, let state):
            try (state == .current ? current : removed).entry(of: account)
        case .restore(let account): try removed.entry(of: account)
        case .purge(let deletion): try (deletion.state == .current ? current : removed).entry(of: deletion)
        }
    }
}

extension AccountChange {
    /// The account whose key joins the current ones.
    var newcomer: Account? {
        switch self {
        case .add(let account), .replaceKey(_, let account, .current), .restore(let account): account
        case .addRemoved, .remove, .update, .recount, .replaceKey, .purge: nil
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
        case .update(let account, _): stored.first(where: account.isSame)
        default: nil
        }
    }

    /// The account whose key leaves the current ones.
    fileprivate var leaver: AccountInfo? {
        switch self {
        case .remove(let account), .replaceKey(let account, _, .current): account.info
        case .purge(.account(let account, .current)): account
        case .add, .addRemoved, .update, .recount, .replaceKey, .restore, .purge: nil
        }
    }

}
