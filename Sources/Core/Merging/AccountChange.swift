import Accounts
import Names

/// One write to the accounts. An account that is there already is named by its id and its credential.
package enum AccountChange: Equatable, Sendable {
    /// Adds it at the end of the list. It keeps an id that it has, if that is free.
    case add(Account)
    /// Puts it straight among the removed.
    case addRemoved(Account)
    /// Saves its names, details, order and counter. The counter never goes back.
    case update(Account, in: AccountState = .current)
    /// As `update`, but every copy of its key takes its counter, even a lower one.
    case recount(Account)
    /// The account becomes `with`, but keeps its id and its place. Its old key joins the removed.
    case replaceKey(of: Account, with: Account, in: AccountState = .current)
    /// Saves it, and moves it to the removed.
    case remove(Account)
    /// Saves it, and moves it back.
    case restore(Account)
    case purge(Deletion)

    /// The account that is written.
    package var result: Account? {
        switch self {
        case .add(let account), .addRemoved(let account), .update(let account, _), .recount(let account),
            .replaceKey(_, let account, _), .restore(let account):
            account
        case .remove, .purge: nil
        }
    }
}
