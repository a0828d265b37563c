import Glibc
import Platform
import Support

/// One thing to do in a folder of the user's. Only encrypted bytes pass through it.
package enum FolderTask: Codable, Sendable {
    case list(String, suffixes: [String])
    case read(String)
    case write(String, replacing: Bool)
    case remove(String)
    case make(String)
    case resolve(String)
    case place(String)
    case suggest(outside: [String])
    /// Sets watches on the inotify descriptor that is standard input, in place of those that it has.
    case watch(String, suffixes: [String], watches: [CInt: Set<String>])

    /// Returns a file's bytes, an answer in JSON, or nothing.
    package func perform(input: () throws -> [UInt8]) throws -> [UInt8] {
        switch self {
        case .list(let folder, let suffixes): return try json(FolderListing(folder, suffixes: suffixes))
        case .read(let path): return try Files.readIfPresent(path, limit: Limits.backupBytes) ?? []
        case .write(let path, let replacing):
            try Files.writePrivately(input(), to: path, replacing: replacing)
        case .remove(let path): try Files.remove(path)
        case .make(let folder): try Files.makeDirectory(folder)
        case .resolve(let folder): return try json(Paths.resolved(folder))
        case .place(let folder): return try json(FolderPlace(of: folder))
        case .suggest(let phoneFolders): return try json(FolderSuggestion.best(outside: phoneFolders))
        case .watch(let folder, let suffixes, let watches):
            let inotify = try Inotify(inherited: STDIN_FILENO)
            inotify.names = watches
            return try json(FolderWatch.Look(at: folder, suffixes: suffixes, with: inotify))
        }
        return []
    }

    private func json(_ answer: some Encodable) throws -> [UInt8] {
        Array(try JSON.encode(answer, style: .line).utf8)
    }
}
