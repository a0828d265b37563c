import Platform
import Support

/// The way to a folder that the user has chosen. It may be a share that has stopped answering, and a thread that
/// touches one can hang past any signal. So each call runs in a process of its own, with a time limit.
package struct UserFolders: Sendable {
    /// The hidden command that performs a `FolderTask`.
    package static let command: String = "folder"
    /// The slowest that a file may be read or written, beyond the time for an answer.
    private static let leastBytesPerSecond = 50_000

    /// Performs every task in this process, without a time limit. It is for tests.
    package static let inProcess: UserFolders = UserFolders(isInProcess: true)

    /// How many seconds a folder may take to answer.
    package var timeout: Int = 15
    private let isInProcess: Bool

    package init() { isInProcess = false }

    private init(isInProcess: Bool) { self.isInProcess = isInProcess }

    /// The files whose names have one of the endings. Nil if there is no such folder.
    package func list(_ folder: String, suffixes: [String]) throws(Failure) -> FolderListing? {
        try ask(.list(folder, suffixes: suffixes), about: folder)
    }

    /// Nil if the file is gone. `size` is what a listing has said.
    package func read(_ path: String, size: Int) throws(Failure) -> [UInt8]? {
        let bytes = try perform(.read(path), about: Files.directory(of: path), moving: size)
        return bytes.isEmpty ? nil : bytes
    }

    /// Writes a whole file or none, as privately as the file system allows.
    package func write(_ bytes: [UInt8], to path: String, replacing: Bool) throws(Failure) {
        try perform(
            .write(path, replacing: replacing), about: Files.directory(of: path), input: bytes,
            moving: bytes.count)
    }

    package func remove(_ path: String) throws(Failure) {
        try perform(.remove(path), about: Files.directory(of: path))
    }

    package func make(_ folder: String) throws(Failure) { try perform(.make(folder), about: folder) }

    /// The path with its symlinks resolved, as far as it exists.
    package func resolved(_ folder: String) throws(Failure) -> String {
        try ask(.resolve(folder), about: folder)
    }

    package func place(of folder: String) throws(Failure) -> FolderPlace {
        try ask(.place(folder), about: folder)
    }

    /// The best folder for backups that can be found outside `phoneFolders`.
    package func suggestion(outside phoneFolders: [String]) throws(Failure) -> FolderSuggestion {
        try ask(.suggest(outside: phoneFolders), about: Paths.home)
    }

    func ask<Answer: Decodable>(_ task: FolderTask, about folder: String, sharing: CInt? = nil)
        throws(Failure) -> Answer
    {
        try JSON.decode(
            Answer.self, from: String(decoding: perform(task, about: folder, sharing: sharing), as: UTF8.self)
        )
    }

    @discardableResult
    private func perform(
        _ task: FolderTask, about folder: String, input: [UInt8] = [], moving bytes: Int = 0,
        sharing: CInt? = nil
    ) throws(Failure) -> [UInt8] {
        let outcome: Subprocess.Outcome
        do {
            guard !isInProcess else { return try task.perform { input } }
            outcome = try Subprocess.run(
                [Paths.command, Self.command, JSON.encode(task, style: .ascii)], input: input,
                sharing: sharing,
                seconds: timeout + bytes / Self.leastBytesPerSecond)
        } catch {
            let failure = Failure(error)
            throw failure.code == .timedOut
                ? Failure(.folderSilent, ["folder": Paths.abbreviated(folder)]) : failure
        }
        guard outcome.succeeded else {
            let lastLine = outcome.complaint.split(separator: "\n").last.map(String.init) ?? ""
            throw (try? JSON.decode(Failure.self, from: lastLine))
                ?? Failure(.helperCrashed, ["program": "checkem"])
        }
        return outcome.output
    }
}

/// Some of a folder's files.
package struct FolderListing: Codable, Equatable, Sendable {
    package let files: [String: Files.Facts]
    /// The folder's path with its symlinks resolved.
    package let resolvedPath: String
    package let isMountPoint: Bool

    init?(_ folder: String, suffixes: [String]) throws(Failure) {
        guard Files.isDirectory(folder) else { return nil }
        var files: [String: Files.Facts] = [:]
        for name in try Files.listing(of: folder) where suffixes.contains(where: name.hasSuffix) {
            files[name] = Files.facts(of: "\(folder)/\(name)")
        }
        self.files = files
        resolvedPath = Paths.resolved(folder)
        isMountPoint = Files.isMountPoint(folder)
    }
}
