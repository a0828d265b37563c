import Glibc
import Support

extension Files {
    /// Runs `body` while no other process holds the lock at `path`. The kernel lets go if we are killed.
    package static func withLock<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        try makeDirectory(directory(of: path))
        let file = try Descriptor(
            open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600), to: "lock \(path.printable)")
        while flock(file.number, LOCK_EX) != 0 {
            guard errno == EINTR else { throw Failure.system("lock \(path.printable)") }
        }
        defer { flock(file.number, LOCK_UN) }
        return try body()
    }
}
