import Support

/// One file of a zip archive, unpacked.
package struct ArchivedFile: Sendable {
    package let name: String
    package let bytes: [UInt8]
    package let wasEncrypted: Bool

    package init(name: String, bytes: [UInt8], wasEncrypted: Bool = false) {
        self.name = name
        self.bytes = bytes
        self.wasEncrypted = wasEncrypted
    }

    var baseName: String { String(name.split(separator: "/").last ?? "") }
}

extension ImportedAccounts {
    /// The one file that counts in the archives of 1Password, Proton Pass, Raivo and Dashlane.
    private static let mainFiles = ["export.data", "data.json", "raivo-otp-export.json", "credentials.csv"]
    /// Each may take as long to read as a file by itself.
    private static let mostArchivedFiles = 100

    /// In an archive that is no app's own, a file that `read` refuses is skipped and stops no other.
    package init(archive: [ArchivedFile], read: ([UInt8]) throws(Unreadable) -> ImportedAccounts)
        throws(Unreadable)
    {
        if let unsupported = UnsupportedInput.archive(holding: archive.map(\.baseName)) { throw unsupported }
        let main = archive.filter { Self.mainFiles.contains($0.baseName) }
        // macOS adds a hidden file for each.
        let files = main.isEmpty ? archive.filter { !$0.baseName.hasPrefix(".") } : main
        guard !files.isEmpty else { throw Unreadable(.unknownFormat, "the archive is empty") }
        guard files.count <= Self.mostArchivedFiles else {
            throw Unreadable(
                .refused, "the archive has more files than the limit of \(Self.mostArchivedFiles)")
        }
        self.init()
        isPlainText = false
        for file in files {
            do {
                let inner = try read(file.bytes)
                append(inner, from: file.name)
                if inner.isPlainText && !file.wasEncrypted { isPlainText = true }
            } catch {
                guard files.count > 1 && !error.wantsPassword else {
                    throw Unreadable(error.cause, error.failure.at(file.name.printable))
                }
                skipped.append(Skipped(place: file.name.printable, reason: error.failure.message))
            }
            guard max(accounts.count, skipped.count) <= Limits.accounts else { throw .tooManyEntries }
        }
    }
}
