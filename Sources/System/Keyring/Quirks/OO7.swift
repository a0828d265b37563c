import Platform
import Support

/// oo7-daemon, which takes the place of GNOME Keyring.
struct OO7: Quirks {
    /// An item as a file has it. The names of its attributes are always in clear.
    private struct StoredItem {
        let names: [String]
        let body: [UInt8]

        /// A name that is too long to be in an encrypted body by chance.
        var longName: String? { names.first { $0.utf8.count >= 7 } }
        var isInClear: Bool { longName.flatMap { body.firstRange(of: $0.utf8) } != nil }
    }

    private static let header = Array("GnomeKeyring\n\r\0\n\u{1}\0".utf8)
    private static let layout = "(uayutua(a{say}ay))"
    private static let ending = ".keyring"

    let millisecondsToSave: Int? = nil
    let savesEdits = false
    let deletesByAttributes = true

    var files: [String] { Self.dataFiles(in: "keyrings/v1", ending: Self.ending) }

    /// Without a password, the file has the same header and layout as with one.
    var keepsItemsInClear: Bool { items(of: "login")?.contains(where: \.isInClear) == true }
    var needsFirstItem: Bool { items(of: "login")?.contains { $0.longName != nil } != true }

    func mayHideOurItems(in collection: String, whileOthersHaveNone: Bool) -> Bool {
        let ours = Keyring.ItemType.account.attributes(id: "").keys
        return items(of: Files.name(of: collection))?.contains { ours.allSatisfy($0.names.contains) }
            ?? whileOthersHaveNone
    }

    /// Nil if the collection has no file that can be read.
    private func items(of collection: String) -> [StoredItem]? {
        func letters(_ name: some StringProtocol) -> String {
            name.lowercased().filter { $0.isLetter || $0.isNumber }
        }
        guard
            let path = files.first(where: {
                letters(Files.name(of: $0).dropLast(Self.ending.count)) == letters(collection)
            }),
            let bytes = try? Files.read(path, limit: Limits.importBytes), bytes.starts(with: Self.header)
        else { return nil }
        return Variant(serialised: Array(bytes.dropFirst(Self.header.count)), as: Self.layout)[5]?.children
            .map {
                StoredItem(
                    names: $0[0]?.children.compactMap { $0[0]?.string } ?? [], body: $0[1]?.bytes ?? [])
            }
    }
}
