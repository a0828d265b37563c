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
        guard !exported.isEmpty else { throw Failure("there are no accounts to export") }
        let gaps = [
            loaded.faults.isEmpty
                ? nil : "\(loaded.faults.count.counted("keyring item")) that could not be read",
            loaded.lost == 0 ? nil : loaded.lost.counted("missing account"),
        ].compactMap { $0 }
        let lacking = gaps.joined(separator: " and ")
        guard gaps.isEmpty || !replacesFile else {
            throw Failure(
                "the export would lack \(lacking), so the file that is there was not replaced",
                hint: "export to a new file")
        }
        let collection = format == .uris ? nil : try context.collection()
        let catches = collection?.value.catches ?? []
        bytes = Array(
            try format.text(
                of: exported, pictures: format == .uris ? [:] : context.pictures.pictures(of: exported),
                catches: catches.isEmpty ? nil : StoredCatches.encode(catches)
            ).utf8)
        accounts = exported.count
        fault = gaps.isEmpty ? nil : Failure("the export lacks \(lacking)")
        warnings = format.warnings(for: exported).map { Failure($0) } + (collection?.faults ?? [])
    }
}
