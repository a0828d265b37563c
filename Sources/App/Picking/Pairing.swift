import Context
import Icons
import Names
import OpenVault
import Support

extension Picker {
    /// The account whose code a site gets. It asks if there are several, and pairs one if there is none or the user
    /// wants `another`. Nil if the user backs out.
    package func account(for site: Origin, another: Bool, in context: Context) throws -> AccountInfo? {
        let paired = another ? [] : try run(in: context) { try $0.accounts(pairedWith: site) }
        if paired.count == 1 { return paired[0] }
        guard Self.isInstalled else { throw Failure(.noPairingWindow, ["site": site.name]) }
        try prepare()
        let entries = try run(in: context) { try $0.menuEntries() }
        guard !entries.isEmpty else { throw Failure(.noAccounts) }
        let offered =
            paired.isEmpty
            ? entries.likeliestFirst(for: site) : entries.filter { $0.info.sites.contains(site) }
        guard case .account(let id) = try ask(.accountsForSite(offered, site)),
            let account = offered.first(where: { $0.info.id == id })?.info
        else { return nil }
        return try account.sites.contains(site) ? account : pair(account, with: site, in: context)
    }

    private func pair(_ account: AccountInfo, with site: Origin, in context: Context) throws -> AccountInfo? {
        if account.isForOtherSite(than: site) {
            guard case .agreed = try ask(.pairedElsewhere(account, site)) else { return nil }
        }
        var edit = AccountEdit()
        edit.addedSites = [site]
        return try run(in: context) { try $0.edit(account, edit) }
    }
}
