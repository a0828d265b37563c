import CArchive
import Helpers
import Support

/// Owns a libarchive reader of one zip archive, whose bytes must outlive it.
struct ZipReader: ~Copyable {
    struct Locked: Error {}

    private let handle: OpaquePointer
    private var entries = 0
    /// What the files so far have unpacked to, whatever their headers claim.
    private var unpacked = 0
    private var chunk = [UInt8](repeating: 0, count: 64 << 10)

    init(_ archive: UnsafeRawBufferPointer, password: String?) throws(Failure) {
        guard let handle = archive_read_new() else { throw Failure(.noMemoryForArchive) }
        // Use the seeking reader. The streaming one takes an archive that is cut short between two files for
        // a whole one.
        archive_read_support_format_zip_seekable(handle)
        if let password, !password.isEmpty { archive_read_add_passphrase(handle, password) }
        guard archive_read_open_memory(handle, archive.baseAddress, archive.count) == ARCHIVE_OK else {
            archive_read_free(handle)
            throw Failure(.archiveDamaged)
        }
        self.handle = handle
    }

    deinit { archive_read_free(handle) }

    /// Returns the next file, or nil at the end. Folders and links are skipped.
    mutating func next() throws -> (name: String, wasEncrypted: Bool, bytes: [UInt8])? {
        while true {
            var entry: OpaquePointer?
            let status = archive_read_next_header(handle, &entry)
            if status == ARCHIVE_EOF { return nil }
            // A name that is not UTF-8 is only a warning.
            guard status == ARCHIVE_OK || status == ARCHIVE_WARN else { throw Failure(.archiveDamaged) }
            entries += 1
            guard entries <= ZipHelper.mostFiles else {
                throw Failure(.tooManyArchivedFiles, ["limit": ZipHelper.mostFiles])
            }
            guard checkem_is_regular_file(entry) != 0 else { continue }
            let name = archive_entry_pathname(entry).map { String(cString: $0) } ?? "file \(entries)"
            let isEncrypted = archive_entry_is_encrypted(entry) != 0
            guard let bytes = try contents() else { throw isEncrypted ? Locked() : Failure(.archiveDamaged) }
            return (name, isEncrypted, bytes)
        }
    }

    /// Reads the current file, or returns nil if it does not decrypt, unpack or match its checksum.
    private mutating func contents() throws(Failure) -> [UInt8]? {
        var bytes: [UInt8] = []
        while true {
            let count = archive_read_data(handle, &chunk, chunk.count)
            guard count > 0 else { return count == 0 ? bytes : nil }
            unpacked += count
            guard unpacked <= Limits.importBytes else {
                throw Failure(.archiveUnpacksTooLarge, ["mebibytes": Limits.importBytes >> 20])
            }
            bytes += chunk.prefix(count)
        }
    }

}
