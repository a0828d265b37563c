import Accounts
import Support

/// An Aegis icon pack: pictures, and a `pack.json` that says which issuers each is for.
package struct IconPack: Sendable {
    private let files: [String: [UInt8]]
    private var fileNames: [String: String] = [:]

    package init(_ archive: [ArchivedFile]) throws(Failure) {
        let indexName = "pack.json"
        guard let index = archive.first(where: { $0.baseName == indexName }) else {
            throw .badInput("this is not an Aegis icon pack: it has no {file}", ["file": indexName])
        }
        // A pack that was unpacked and zipped again lies in a folder.
        let folder = index.name.dropLast(indexName.count)
        files = Dictionary(archive.map { ($0.name, $0.bytes) }) { first, _ in first }
        do {
            for icon in try Node(parsing: String(text: index.bytes)).fields().list("icons") {
                let fields = try icon.fields()
                let path = try String(folder) + fields.requiredText("filename")
                for issuer in fields.texts("issuer").map(Self.folded) where fileNames[issuer] == nil {
                    fileNames[issuer] = path
                }
            }
        } catch {
            throw Failure(error).at(indexName)
        }
    }

    /// Returns the picture for the account's issuer, if any. "Acme (work)" and "acme.com" find Acme's.
    package func picture(for account: Account) throws(Failure) -> IconPicture? {
        let site = account.issuer.isEmpty ? account.name : account.issuer
        let spellings = [site, String(site.prefix { !"(.:".contains($0) })].map(Self.folded).filter {
            !$0.isEmpty
        }
        guard let name = spellings.compactMap({ fileNames[$0] }).first else { return nil }
        guard let bytes = files[name] else { throw .badInput("the pack lacks {file}", ["file": name.quoted]) }
        do { return try IconPicture(bytes) } catch { throw error.at(name.quoted) }
    }

    private static func folded(_ issuer: String) -> String {
        issuer.lowercased().filter { $0.isLetter || $0.isNumber }
    }
}
