import Access
import Context
import Icons
import Names
import Support
import Vault

// The names for a menu or a search, from the daemon's vault or else from the keyring.
extension Context {
    /// So few pictures come in one answer that the daemon's memory hardly grows.
    private static let picturesAtOnce = 25
    private static let mostSearchResults = 10

    /// Every account with its picture, in the order for a menu.
    package func menuEntries() throws -> [PickerEntry] {
        if let entries = entriesFromDaemon() { return entries }
        let vault = try open()
        return vault.entries(for: orderedByUse(vault.accounts))
    }

    /// The one account that a query picks.
    package func findAccount(matching query: String) throws -> AccountInfo {
        if chosenAccount == nil, case .accounts(let found) = askDaemon(.account(query)),
            let account = found.first
        {
            return account
        }
        return try open().account(matching: query)
    }

    /// The only accounts whose codes a site may be given.
    package func accounts(pairedWith site: Origin) throws -> [AccountInfo] {
        if case .accounts(let found) = askDaemon(.paired(site)) { return found }
        return try open().accounts(pairedWith: site)
    }

    /// The best matches for a query. `own` opens a vault, if the daemon declines.
    package func search(_ query: String, own: () throws -> OpenVault) throws -> [AccountInfo] {
        if case .accounts(let found) = askDaemon(.search(query)) { return found }
        return try search(query, in: own())
    }

    func search(_ query: String, in vault: OpenVault) throws -> [AccountInfo] {
        try vault.verdicts(to: .screen)(.searchedNames).enforce()
        return Array(vault.index.ranked(by: query, recent: recentUse()).prefix(Self.mostSearchResults))
    }

    private func entriesFromDaemon() -> [PickerEntry]? {
        guard case .accounts(let accounts) = askDaemon(.accounts) else { return nil }
        var entries: [PickerEntry] = []
        for start in stride(from: 0, to: accounts.count, by: Self.picturesAtOnce) {
            let some = Array(accounts[start...].prefix(Self.picturesAtOnce))
            guard case .pictures(let pictures) = askDaemon(.pictures(ids: some.map(\.id))) else { return nil }
            entries += some.map { PickerEntry($0, base64: pictures[$0.id]) }
        }
        return entries
    }
}

extension OpenVault {
    func accounts(pairedWith site: Origin) -> [AccountInfo] { accounts.filter { $0.sites.contains(site) } }

    /// A picture that cannot be read is for the window to complain of.
    func entries(for accounts: [AccountInfo]) -> [PickerEntry] {
        let library = IconLibrary(dependencies.locations)
        let contents = try? contents(for: .searchedNames)
        return accounts.map { account in
            PickerEntry(account, picture: contents.flatMap { try? library.picture(of: $0.account(account)) })
        }
    }
}
