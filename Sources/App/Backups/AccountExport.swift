import Accounts
import Formats
import Gets
import Icons
import Support
import Vault

/// The accounts that an export will hold. It is made before a password is asked for or a file is touched.
package struct AccountExport: Sendable {
    package let accounts: [Account]
    /// Set if accounts are missing or unreadable, which must be said after the export is written.
    package let fault: Failure?
    private let catches: [Catch]
    private let catchFaults: [Failure]

    /// Refuses to put anything less than a whole export in the place of a file, which may be a good one.
    package init(of loaded: Loaded<[Account]>, catches: Loaded<CatchCollection>? = nil, replacesFile: Bool)
        throws(Failure)
    {
        guard !loaded.value.isEmpty else { throw Failure("there are no accounts to export") }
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
        accounts = loaded.value
        self.catches = catches?.value.catches ?? []
        fault = gaps.isEmpty ? nil : Failure("the export lacks \(lacking)")
        catchFaults = catches?.faults ?? []
    }

    /// About accounts that the format's own app cannot use, and catches that the export lacks.
    package func warnings(as format: Export) -> [Failure] {
        format.warnings(for: accounts).map { Failure($0) } + catchFaults
    }

    package func bytes(as format: Export, pictures folder: PictureFolder) throws(Failure)
        -> [UInt8]
    {
        let pictures = format == .uris ? [:] : folder.pictures(of: accounts)
        let saved: String?
        do { saved = catches.isEmpty ? nil : try StoredCatches.encode(catches) } catch {
            throw Failure(error)
        }
        return Array(try format.text(of: accounts, pictures: pictures, catches: saved).utf8)
    }
}
