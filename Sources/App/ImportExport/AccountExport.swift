import Backups
import OTP
import Support
import Vault

/// The accounts that an export will hold. It is made before a password is asked for or a file is touched.
package struct AccountExport: Sendable {
    package let accounts: [Account]
    /// Set if the export lacks something, which must be said after it is written.
    package let shortfall: Failure?

    /// Refuses to put anything less than a whole export in the place of a file, which may be a good one.
    package init(of loaded: Loaded<[Account]>, replacesFile: Bool) throws(Failure) {
        guard !loaded.value.isEmpty else { throw Failure("there are no accounts to export") }
        let lacking = "\(loaded.problems.count.counted("keyring item")) that could not be read"
        guard loaded.problems.isEmpty || !replacesFile else {
            throw Failure(
                "the export would lack \(lacking), so the file that is there was not replaced",
                hint: "export to a new file")
        }
        accounts = loaded.value
        shortfall = loaded.problems.isEmpty ? nil : Failure("the export lacks \(lacking)")
    }

    package func bytes(as format: Export, pictures folder: PictureFolder = PictureFolder()) throws(Failure)
        -> [UInt8]
    {
        let pictures = format == .uris ? [:] : try folder.pictures(of: accounts)
        return Array(try format.text(of: accounts, pictures: pictures).utf8)
    }
}
