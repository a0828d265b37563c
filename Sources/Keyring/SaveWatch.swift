import Basics
import CGLib
import Glibc
import Platform

/// Tells when KeePassXC has finished saving. It starts 150 ms after a write, on a second thread, and a
/// write that lands meanwhile can crash it. How long it takes depends on the database's key derivation and
/// on the machine's load, and the bus does not say, so this watches its threads.
package struct SaveWatch {
    private static let (startsWithin, calmFor, patience) = (190, 30, 15_000)

    private let threads: String

    /// Nil for any other provider, and for one that cannot be told.
    package init?() {
        guard let bus = try? Bus.session(),
            Pace.program(owning: Keyring.busName, on: bus).lowercased().contains("keepassxc"),
            let reply = try? bus.call(
                Bus.Endpoint.bus.call("GetConnectionUnixProcessID", .string(Keyring.busName))),
            let process = reply[0]?.int
        else { return nil }
        threads = "/proc/\(process)/task"
    }

    /// Call it straight after a write.
    package func wait() {
        let start = WallClock.monotonicMilliseconds
        var lastBusy = start + Self.startsWithin - Self.calmFor
        while case let now = WallClock.monotonicMilliseconds,
            now < min(lastBusy + Self.calmFor, start + Self.patience)
        {
            usleep(5000)
            if isBusy { lastBusy = max(lastBusy, WallClock.monotonicMilliseconds) }
        }
    }

    /// Whether a thread is running, or waiting for a core or for the disk. One that has just ended is not.
    private var isBusy: Bool {
        guard let folder = g_dir_open(threads, 0, nil) else { return false }
        defer { g_dir_close(folder) }
        while let thread = g_dir_read_name(folder) {
            let status = (try? Files.read("\(threads)/\(String(cString: thread))/stat", limit: 4096)) ?? []
            // "PID (NAME) STATE …", where the name may hold anything.
            let state = status.lastIndex(of: UInt8(ascii: ")")).flatMap { status.dropFirst($0 + 2).first }
            if let state, "RD".utf8.contains(state) { return true }
        }
        return false
    }
}
