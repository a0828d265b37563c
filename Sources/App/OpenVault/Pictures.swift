import Access
import Accounts
import Context
import Icons
import Names
import Support
import Vault

// An account's pictures are sealed by its key, so they come through the vault.
extension OpenVault {
    package func picture(of account: AccountInfo) throws -> [UInt8]? {
        try IconLibrary(dependencies.locations).picture(of: keyed(account))
    }

    package func hasOwnPicture(_ account: AccountInfo) throws -> Bool {
        try pictures.has(.own, of: keyed(account))
    }

    package func lacksPreview(of account: AccountInfo) throws -> Bool {
        try hasOwnPicture(account) && !pictures.has(.preview, of: keyed(account))
    }

    package func makePreview(of account: AccountInfo) throws {
        try IconPreviews.make(for: keyed(account), in: pictures)
    }

    /// The sites that a fetch would ask about, for one account or for all. They are as private as names.
    package func iconDomains(for account: AccountInfo? = nil, from fetcher: IconFetcher, again: Bool = false)
        throws
        -> [String]
    {
        try fetcher.domains(
            for: account.map { [try keyed($0)] } ?? contents(for: .names).accounts, again: again)
    }

    /// Blocks, and reports each domain in turn until `report` returns false.
    package func fetchIcons(
        _ domains: [String], from fetcher: IconFetcher,
        report: (_ domain: String, IconFetcher.Outcome) throws -> Bool
    ) throws {
        try fetcher.fetch(domains, for: contents(for: .searchedNames).accounts, report: report)
    }

    private var pictures: PictureFolder { PictureFolder(dependencies.locations) }

    private func keyed(_ account: AccountInfo) throws -> Account {
        try contents(for: .searchedNames).account(account)
    }
}
