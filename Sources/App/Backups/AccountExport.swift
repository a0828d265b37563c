import Access
import Context
import Formats
import Gets
import Names
import OpenVault
import Support
import Vault

/// Every account, written out for another app.
package struct AccountExport: Sendable {
    package let bytes: [UInt8]
    package let accounts: Int
    /// Set if accounts are missing or unreadable, which must be said after the export is written.
    package let fault: Failure?
    /// About accounts that the format's own app cannot use, and catches that the export lacks.
    package let warnings: [Failure]

    /// Refuses to put anything less than a whole export in the place of a file, which may be a good one.
    package init(
        of vault: OpenVault, as format: Export, to outlet: Outlet, replacesFile: Bool, in context: Context
    )
        throws
    {
        let exported = try vault.contents(for: .secret, to: outlet).accounts
        let loaded = vault.loaded
        guard !exported.isEmpty else { throw Failure(.nothingToExport) }
        let isWhole = loaded.faults.isEmpty && loaded.lost == 0
        guard isWhole || !replacesFile else {
            throw Failure(.exportWouldLack, ["unread": loaded.faults.count, "lost": loaded.lost])
        }
        let collection = format == .uris ? nil : try context.collection()
        let catches = collection?.value.catches ?? []
        bytes = Array(
            try format.text(
                of: exported, pictures: format == .uris ? [:] : context.pictures.pictures(of: exported),
                catches: catches.isEmpty ? nil : StoredCatches.encode(catches)
            ).utf8)
        accounts = exported.count
        fault = isWhole ? nil : Failure(.exportLacks, ["unread": loaded.faults.count, "lost": loaded.lost])
        warnings = format.warnings(for: exported).map { Failure(saying: $0) } + (collection?.faults ?? [])
    }
}
