import CArchive
import Support

/// The files have no times, so that the same files always give the same bytes.
func zipArchive(of files: [(name: String, bytes: [UInt8])]) throws -> [UInt8] {
    let roomForHeaders = 1 << 10
    let capacity = files.map { $0.bytes.count + roomForHeaders }.reduce(roomForHeaders, +)
    // libarchive keeps the address of the count until it is closed.
    let used = UnsafeMutablePointer<Int>.allocate(capacity: 1)
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: capacity, alignment: 1)
    let writer = archive_write_new()
    defer {
        archive_write_free(writer)
        buffer.deallocate()
        used.deallocate()
    }
    func check(_ isDone: Bool) throws {
        guard !isDone else { return }
        throw Failure(.reported, ["text": archive_error_string(writer).map { String(cString: $0) } ?? ""])
    }
    try check(archive_write_set_format_zip(writer) == ARCHIVE_OK)
    try check(archive_write_open_memory(writer, buffer.baseAddress, capacity, used) == ARCHIVE_OK)
    for file in files {
        let entry = archive_entry_new()
        defer { archive_entry_free(entry) }
        archive_entry_set_pathname(entry, file.name)
        archive_entry_set_mode(entry, mode_t(S_IFREG) | 0o644)
        archive_entry_set_size(entry, la_int64_t(file.bytes.count))
        try check(archive_write_header(writer, entry) == ARCHIVE_OK)
        try check(archive_write_data(writer, file.bytes, file.bytes.count) == file.bytes.count)
    }
    try check(archive_write_close(writer) == ARCHIVE_OK)
    return Array(buffer.prefix(used.pointee))
}
