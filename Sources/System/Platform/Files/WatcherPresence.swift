import Glibc
import Support

/// Shows, for as long as it lives, that this process will close the lock when the user leaves. It is the writing
/// end of a named pipe, which the kernel closes however the process ends.
package final class WatcherPresence: Sendable {
    private let pipe: Descriptor

    package init(_ locations: Locations) throws(Failure) {
        let path = locations.watchers
        try Files.makeDirectory(locations.runtime)
        guard mkfifo(path, 0o600) == 0 || errno == EEXIST else { throw .system(.cannotCreate, path: path) }
        // With O_RDWR, Linux opens a pipe that has no reader.
        pipe = try Descriptor(open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC), or: .cannotOpen, path: path)
    }

    /// Whether any process has one.
    package static func exists(in locations: Locations) -> Bool {
        guard let pipe = try? openForReading(locations) else { return false }
        var byte = UInt8(0)
        // A pipe without a writer is at its end, and an empty one with a writer would block.
        return read(pipe.number, &byte, 1) < 0 && errno == EAGAIN
    }

    /// Calls back when the last one has gone. Returns nil if there is none now.
    @MainActor
    static func whenGone(from locations: Locations, _ handler: @escaping MainLoop.Handler) -> Subscription? {
        let pipe = open(locations.watchers, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
        guard pipe >= 0 else { return nil }
        let source = MainLoop.whenReadable(pipe, handler)
        let subscription = Subscription { withExtendedLifetime(source) { _ = close(pipe) } }
        return exists(in: locations) ? subscription : nil
    }

    private static func openForReading(_ locations: Locations) throws(Failure) -> Descriptor {
        try Descriptor(
            open(locations.watchers, O_RDONLY | O_NONBLOCK | O_CLOEXEC), or: .cannotOpen,
            path: locations.watchers)
    }
}
