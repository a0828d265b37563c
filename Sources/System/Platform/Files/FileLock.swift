import Glibc
import Support
import Synchronization

extension Files {
    private static let lockTimeoutMilliseconds = 30_000

    /// Runs `body` while no other process holds the lock at `path`. The kernel releases the lock of a killed
    /// process but not of a stopped one, so the wait has a timeout.
    package static func withLock<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        let file = try openLock(path)
        let holding = Holding(file.number)
        // Two locks may fall back on the same folder, so this thread may hold this one already.
        guard !holdings.withLock({ $0.contains(holding) }) else { return try body() }
        let start = WallClock.monotonicMilliseconds
        while flock(file.number, LOCK_EX | LOCK_NB) != 0 {
            guard errno == EWOULDBLOCK else { throw Failure.system(.cannotLock, path: path) }
            let waited = WallClock.monotonicMilliseconds - start
            let isLongWait = waited > 500
            let holder = isLongWait ? holder(ofLock: file.number) : nil
            if let holder, processState(in: "/proc/\(holder)") == "T" {
                throw Failure(.writerStopped, ["process": String(holder)])
            }
            guard waited < lockTimeoutMilliseconds else {
                throw Failure(.writerBusy, ["process": holder.map(String.init) ?? ""])
            }
            usleep(isLongWait ? 100_000 : 10_000)
        }
        holdings.withLock { $0.append(holding) }
        defer {
            holdings.withLock { $0.removeAll { $0 == holding } }
            flock(file.number, LOCK_UN)
        }
        return try body()
    }

    /// Runs `body` like `withLock`, but returns nil at once if the lock is held.
    package static func ifUnlocked<Result>(_ path: String, _ body: () throws -> Result) throws -> Result? {
        let file = try openLock(path)
        guard flock(file.number, LOCK_EX | LOCK_NB) == 0 else {
            guard errno == EWOULDBLOCK else { throw Failure.system(.cannotLock, path: path) }
            return nil
        }
        defer { flock(file.number, LOCK_UN) }
        return try body()
    }

    /// Opens the lock's file. On a full or read-only disk it cannot be created, so every process locks the
    /// nearest folder instead.
    private static func openLock(_ path: String) throws(Failure) -> Descriptor {
        // If there is no folder, opening the file fails next.
        try? makeDirectory(directory(of: path))
        var number = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0o600)
        if number < 0, [ENOSPC, EDQUOT, EROFS, ENOENT].contains(errno),
            let folder = sequence(first: path, next: directory).first(where: isDirectory)
        {
            number = open(folder, O_RDONLY | O_CLOEXEC)
        }
        return try Descriptor(number, or: .cannotLock, path: path)
    }

    /// The id of the process that holds a lock. A line of /proc/locks reads "1: FLOCK ADVISORY WRITE PID
    /// MAJOR:MINOR:INODE 0 EOF".
    private static func holder(ofLock descriptor: CInt) -> Int? {
        var status = stat()
        guard fstat(descriptor, &status) == 0, let table = try? read("/proc/locks", limit: 1 << 20) else {
            return nil
        }
        let rows = String(decoding: table, as: UTF8.self).split(separator: "\n").map {
            $0.split(separator: " ")
        }
        let row = rows.first { $0.count > 5 && $0[1] == "FLOCK" && $0[5].hasSuffix(":\(status.st_ino)") }
        return row.flatMap { Int($0[4]) }
    }
}

private let holdings = Mutex<[Holding]>([])

/// A lock that a thread of this process has.
private struct Holding: Equatable {
    let thread = pthread_self()
    let file: [UInt]

    init(_ descriptor: CInt) {
        var status = stat()
        fstat(descriptor, &status)
        file = [status.st_dev, status.st_ino]
    }
}
