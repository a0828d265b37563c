import Glibc
import Support

// What the file system says about a file, and about the disk that it is on.
extension Files {
    package struct Facts: Codable, Equatable, Sendable {
        package let size: Int
        /// When it was last modified, in Unix milliseconds.
        package let modified: Int

        /// A value that differs after nearly any change to the file.
        package var stamp: [Int] { [size, modified] }
    }

    /// Returns the size and time of a regular file, or nil for anything else.
    package static func facts(of path: String) -> Facts? {
        var status = stat()
        guard stat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
        let seconds = min(max(status.st_mtim.tv_sec, 0), Limits.times.upperBound)
        return Facts(size: status.st_size, modified: seconds * 1000 + status.st_mtim.tv_nsec / 1_000_000)
    }

    /// A value that differs after any change to a file, and when another takes its place.
    package static func version(of path: String) -> [Int]? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        return [
            Int(truncatingIfNeeded: status.st_ino), status.st_size, status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec,
        ]
    }

    /// Lists a folder like `entries`, but throws if it cannot be read.
    package static func listing(of path: String) throws(Failure) -> [String] {
        guard access(path, R_OK | X_OK) == 0 else { throw .system(.cannotRead, path: path) }
        return entries(of: path)
    }

    package static func isMountPoint(_ path: String) -> Bool {
        var own = stat()
        var parent = stat()
        return stat(path, &own) == 0 && stat(path + "/..", &parent) == 0 && own.st_dev != parent.st_dev
    }

    package enum DiskFault { case readOnly, full }

    /// Why the disk under `path` cannot take `bytes` more, or nil if nothing visible prevents it.
    package static func fault(toWriting bytes: Int, at path: String) -> DiskFault? {
        var disk = statvfs()
        guard statvfs(path, &disk) == 0 else { return nil }
        if disk.f_flag & UInt(ST_RDONLY) != 0 { return .readOnly }
        // Some file systems do not count their blocks.
        let isFull = disk.f_blocks > 0 && Double(disk.f_bavail) * Double(disk.f_frsize) < Double(bytes)
        return isFull ? .full : nil
    }
}
