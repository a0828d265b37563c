import Accounts
import Names
import Support

/// Accounts with their keys and notes. Front ends cannot import this module, and so cannot look inside.
package struct VaultContents: Sendable, CustomReflectable {
    /// In list order.
    package let accounts: [Account]
    private let places: [String: Int]

    package init(_ accounts: [Account]) {
        self.accounts = accounts
        places = Dictionary(zip(accounts.map(\.id), accounts.indices)) { first, _ in first }
    }

    package var customMirror: Mirror { Mirror(self, children: []) }

    package func account(_ info: AccountInfo) throws(Failure) -> Account {
        try (places[info.id].map { [accounts[$0]] } ?? []).latest(of: info)
    }
}
