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

    /// Whether it plainly has a key, or is another archive, a database or a document that could.
    fileprivate var mayHoldKey: Bool {
        UnsupportedInput.file(bytes) != nil
            || !KeySweep.finds(in: Snippet(text: String(decoding: bytes, as: UTF8.self))).isEmpty
    }

    var baseName: String { String(name.split(separator: "/").last ?? "") }
}

extension ImportedAccounts {
    /// The signature of the attribute file that macOS adds beside each file in an archive.
    private static let appleDouble: [UInt8] = [0, 5, 0x16, 7]
    /// The file with the accounts in the archives of 1Password, Proton Pass, Raivo and Dashlane.
    private static let mainFiles = ["export.data", "data.json", "raivo-otp-export.json", "credentials.csv"]
    /// The most files that are read, since each may take as long as a separate import.
    private static let mostArchivedFiles = 100
    private static let pastFileLimit = Failure.badInput(
        Message(
            "it is past the limit of {count} file", plural: "it is past the limit of {count} files",
            ["count": mostArchivedFiles]))

    /// Imports every file of an archive. A file that `read` refuses is skipped, and the others are still read.
    package init(archive: [ArchivedFile], read: ([UInt8]) throws(Unreadable) -> ImportedAccounts)
        throws(Unreadable)
    {
        if let unsupported = UnsupportedInput.archive(holding: archive.map(\.baseName)) { throw unsupported }
        let files = archive.filter { !$0.bytes.starts(with: Self.appleDouble) }
        guard !files.isEmpty else { throw Unreadable(.unknownFormat, saying: "the archive is empty") }
        // The rest of an app's own archive, and a hidden file, are not expected to hold accounts.
        let hasMain = files.contains { Self.mainFiles.contains($0.baseName) }
        func isExpected(_ file: ArchivedFile) -> Bool {
            hasMain ? Self.mainFiles.contains(file.baseName) : !file.baseName.hasPrefix(".")
        }
        let expected = files.filter(isExpected)
        guard expected.count <= Self.mostArchivedFiles else {
            throw Unreadable(
                .refused, saying: "the archive has more files than the limit of {limit}",
                ["limit": Self.mostArchivedFiles])
        }

        self.init()
        isPlainText = false
        for (index, file) in (expected + files.filter { !isExpected($0) }).enumerated() {
            let place = file.name.printable
            guard index < Self.mostArchivedFiles else {
                skipped.append(Skipped(location: .name(place), failure: Self.pastFileLimit))
                continue
            }
            do {
                let inner = try read(file.bytes)
                append(inner, from: file.name)
                if inner.isPlainText && !file.wasEncrypted { isPlainText = true }
            } catch {
                guard files.count > 1 && !(error.wantsPassword && isExpected(file)),
                    !hasMain || !isExpected(file)
                else {
                    throw Unreadable(error.cause, error.failure.at(place))
                }
                if isExpected(file) || error.cause != .unknownFormat || file.mayHoldKey {
                    skipped.append(Skipped(location: .name(place), failure: error.failure))
                }
            }
            guard max(accounts.count, skipped.count) <= Limits.accounts else { throw .tooManyEntries }
        }
    }
}
