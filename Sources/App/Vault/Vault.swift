import Keyring
import OTP
import Platform
import Support

/// The accounts and the collection, as the keyring holds them (docs/storage.md). Every call blocks, and
/// throws `KeyringUnavailable` while there is no open keyring.
package final class Vault {
    package enum AccountState: Sendable { case current, removed }

    package let keyring: Keyring

    package init(_ policy: Keyring.PromptPolicy) { keyring = Keyring(policy) }

    /// In list order.
    package func accounts(_ shelf: AccountState = .current) throws -> Loaded<[Account]> {
        try read(shelf).reading
    }

    /// The one account that a query picks, for taking its code. Where a name settles it and no counter has to
    /// be saved, no id is read, which is a quarter quicker, and the account has none.
    package func account(pickedBy query: String) throws -> Loaded<Account> {
        let items = try items(on: .current)
        let readable = items.compactMap { try? $0.value.get() }
        let matches = readable.matching(query)
        if readable.count == items.count, matches.count == 1, matches[0].credential.scheme != .hotp,
            try !keyring.hasItem(.account, id: query.trimmed.lowercased())
        {
            return Loaded(value: matches[0], problems: [])
        }
        let stock = try stock(of: items)
        return Loaded(value: try stock.accounts.picked(by: query), problems: stock.problems)
    }

    /// Nil leaves that part as it is.
    @discardableResult
    package func rename(id: String, issuer: String?, name: String?) throws -> Account {
        try update(id: id) { $0.rename(issuer: issuer, name: name) }
    }

    /// The code of a HOTP account. Its counter is saved first, so no code is ever given twice.
    package func spendCode(id: String) throws -> String {
        var code = ""
        try update(id: id) { account in
            guard account.counter < .max else { throw Failure("the counter of \(account.title) has run out") }
            code = try account.credential.code(step: account.counter)
            account.counter += 1
        }
        return code
    }

    /// `position` counts from 0.
    package func move(id: String, to position: Int) throws {
        try editing(.current) { stock in
            let orders = stock.accounts.orders(moving: try stock.index(of: id), to: position)
            for var account in stock.accounts where orders[account.id] != nil {
                account.order = orders[account.id]
                try keyring.setValue(account.storedURI, at: stock.path(of: account.id))
            }
        }
    }

    package func remove(id: String) throws {
        try editing(.current) { try keyring.setType(.removed, at: $0.path(of: id)) }
    }

    package func restore(id: String) throws {
        try editing(.removed) { removed in
            var account = removed.accounts[try removed.index(of: id)]
            let current = try read(.current).accounts
            if let twin = current.first(where: { $0.credential == account.credential }) {
                throw Failure("\(account.title) is already there, as \(twin.title)")
            }
            guard current.count < Limits.accounts else { throw Self.full }
            // It may have been added again, used and removed again since.
            if let highest = removed.accounts.highestCounters[account.credential], highest > account.counter {
                account.counter = highest
                try keyring.setValue(account.storedURI, at: removed.path(of: id))
            }
            try keyring.setType(.account, at: removed.path(of: id))
        }
    }

    /// For good.
    package func purge(id: String, from shelf: AccountState) throws {
        try editing(shelf) { try keyring.delete(at: $0.path(of: id)) }
    }

    static let full = Failure("that would be more than the limit of \(Limits.accounts.counted("account"))")

    /// The accounts of one shelf, and where they are.
    struct AccountItems {
        var accounts: [Account] = []
        var problems: [Failure] = []
        var paths: [String: String] = [:]

        var reading: Loaded<[Account]> {
            Loaded(
                value: accounts, problems: problems,
                unreadableIDs: Array(Set(paths.keys).subtracting(accounts.map(\.id))))
        }

        func index(of id: String) throws(Failure) -> Int {
            guard let index = accounts.firstIndex(where: { $0.id == id }) else { throw Self.gone(id) }
            return index
        }

        func path(of id: String) throws(Failure) -> String {
            guard let path = paths[id] else { throw Self.gone(id) }
            return path
        }

        private static func gone(_ id: String) -> Failure {
            Failure("the account \(id.quoted) is no longer there")
        }
    }

    func read(_ shelf: AccountState) throws -> AccountItems { try stock(of: items(on: shelf)) }

    private func stock(of items: [Keyring.Item<Account>]) throws -> AccountItems {
        var stock = AccountItems()
        for (item, storedID) in zip(items, try keyring.ids(at: items.map(\.path))) {
            // Copying an entry in a password manager copies its id too.
            var id = storedID
            var copies = 1
            while stock.paths[id] != nil {
                id = "\(storedID)~\(copies + 1)"
                copies = copies + 1
            }
            stock.paths[id] = item.path
            switch item.value {
            case .success(var account):
                account.id = id
                stock.accounts.append(account)
            case .failure(let failure):
                stock.problems.append(failure.at("cannot read the keyring item \(id.quoted)"))
            }
        }
        stock.accounts = stock.accounts.inListOrder
        return stock
    }

    private func items(on shelf: AccountState) throws -> [Keyring.Item<Account>] {
        try keyring.items(shelf == .current ? .account : .removed) { bytes in
            guard !bytes.isEmpty else { throw Failure("it is empty") }
            return try Account(uri: bytes[...])
        }
    }

    /// Reads, changes and saves under a lock: the Secret Service has no compare-and-swap.
    func editing<Result>(_ shelf: AccountState, _ body: (AccountItems) throws -> Result) throws -> Result {
        try Files.withLock(Paths.state + "/accounts.lock") {
            defer { keyring.settle() }
            return try body(try read(shelf))
        }
    }

    @discardableResult
    private func update(id: String, _ change: (inout Account) throws -> Void) throws -> Account {
        try editing(.current) { stock in
            var account = stock.accounts[try stock.index(of: id)]
            try change(&account)
            try keyring.setValue(account.storedURI, at: stock.path(of: id))
            return account
        }
    }
}
