import CGLib
internal import FoundationEssentials
import Glibc
import Support

package enum Files {
    /// Reads a file of at most `limit` bytes.
    package static func read(_ path: String, limit: Int) throws(Failure) -> [UInt8] {
        let file = try Descriptor(open(path, O_RDONLY | O_CLOEXEC), or: .cannotRead, path: path)
        return try read(descriptor: file.number, named: path, limit: limit)
    }

    /// Reads a file that a user has saved. Text in marked UTF-16 comes as UTF-8, and all else as it is.
    package static func readSaved(_ path: String, limit: Int) throws(Failure) -> [UInt8] {
        let bytes = try read(path, limit: limit)
        var encoding = String.Encoding.utf8
        // A pipe cannot be read twice.
        let text = facts(of: path) == nil ? nil : try? String(contentsOfFile: path, usedEncoding: &encoding)
        return encoding == .utf8 ? bytes : text.map { Array($0.utf8) } ?? bytes
    }

    /// Reads a file, or returns nil if there is none. A pipe is refused, since it could block for ever; a
    /// device such as /dev/null is read.
    package static func readIfPresent(_ path: String, limit: Int) throws(Failure) -> [UInt8]? {
        var status = stat()
        if stat(path, &status) != 0 {
            guard errno == ENOENT || errno == ENOTDIR else { throw .system(.cannotRead, path: path) }
            guard linkTarget(path) == nil else { throw Failure(.danglingLink, ["path": path.printable]) }
            return nil
        }
        guard status.st_mode & S_IFMT == S_IFREG || status.st_mode & S_IFMT == S_IFCHR else {
            throw Failure(.notRegularFile, ["path": path.printable])
        }
        return try read(path, limit: limit)
    }

    /// Reads all of standard input. The two codes say what it holds, and `limit` is at least 1 MiB.
    package static func readInput(
        limit: Int = Limits.importBytes, or action: Failure.Code, tooLarge: Failure.Code
    ) throws(Failure) -> [UInt8] {
        guard let bytes = try read(descriptor: STDIN_FILENO, limit: limit, or: action) else {
            throw Failure(tooLarge, ["mebibytes": String(limit >> 20)])
        }
        return bytes
    }

    /// Reads the open file at `path` to its end.
    package static func read(descriptor: CInt, named path: String, limit: Int) throws(Failure) -> [UInt8] {
        if let bytes = try read(descriptor: descriptor, limit: limit, or: .cannotRead, path: path) {
            return bytes
        }
        throw limit >= 1 << 20
            ? Failure(.fileTooLarge, ["path": path.printable, "mebibytes": String(limit >> 20)])
            : Failure(.smallFileTooLarge, ["path": path.printable, "count": limit])
    }

    /// Reads to the end, or returns nil if there are more than `limit` bytes.
    private static func read(descriptor: CInt, limit: Int, or action: Failure.Code, path: String? = nil)
        throws(Failure) -> [UInt8]?
    {
        var status = stat()
        guard fstat(descriptor, &status) != 0 || status.st_size <= limit else { return nil }
        var bytes = [UInt8]()
        var chunk = [UInt8](repeating: 0, count: 16 << 10)
        bytes.reserveCapacity(status.st_size)
        while true {
            let count = Glibc.read(descriptor, &chunk, chunk.count)
            if count == 0 { return bytes }
            guard count > 0 || errno == EINTR else { throw .system(action, path: path) }
            guard bytes.count + count <= limit else { return nil }
            bytes += chunk.prefix(max(count, 0))
        }
    }

    package static func write(
        _ bytes: [UInt8], descriptor: CInt, or action: Failure.Code = .cannotWriteOutput, path: String? = nil
    ) throws(Failure) {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            guard count >= 0 || errno == EINTR else { throw .system(action, path: path) }
            rest = rest.dropFirst(max(count, 0))
        }
    }

    package static func append(_ bytes: [UInt8], to path: String) throws(Failure) {
        let file = try Descriptor(
            open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600), or: .cannotWrite, path: path)
        try write(bytes, descriptor: file.number, or: .cannotWrite, path: path)
    }

    package static func remove(_ path: String) throws(Failure) {
        guard unlink(path) == 0 || errno == ENOENT else { throw .system(.cannotRemove, path: path) }
    }

    package static func removeIfEmpty(folder: String) { rmdir(folder) }

    /// Removes a folder with all that is in it. A link is removed, and never followed.
    package static func removeTree(_ path: String) throws(Failure) {
        guard linkTarget(path) == nil, isDirectory(path) else { return try remove(path) }
        for name in try listing(of: path) { try removeTree("\(path)/\(name)") }
        guard rmdir(path) == 0 else { throw .system(.cannotRemove, path: path) }
    }

    /// Creates a folder and its parents, private to the user.
    package static func makeDirectory(_ path: String) throws(Failure) {
        guard g_mkdir_with_parents(path, 0o700) == 0 else { throw .system(.cannotCreate, path: path) }
    }

    package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

    package static func isDirectory(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
    }

    /// The sorted names in a folder, or none if it cannot be read.
    package static func entries(of path: String) -> [String] {
        guard let folder = g_dir_open(path, 0, nil) else { return [] }
        defer { g_dir_close(folder) }
        var names: [String] = []
        while let name = g_dir_read_name(folder) { names.append(String(cString: name)) }
        return names.sorted()
    }

    package static func mode(of path: String) -> mode_t? {
        var status = stat()
        return stat(path, &status) == 0 ? status.st_mode & 0o7777 : nil
    }

    package static func directory(of path: String) -> String {
        String(taking: g_path_get_dirname(path)) ?? "."
    }

    package static func name(of path: String) -> String { String(taking: g_path_get_basename(path)) ?? path }

    /// Where a symlink points, or nil for anything else.
    package static func linkTarget(_ path: String) -> String? {
        String(taking: g_file_read_link(path, nil)).map {
            $0.hasPrefix("/") ? $0 : "\(directory(of: path))/\($0)"
        }
    }

}
