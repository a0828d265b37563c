import CLinux
import Glibc
import Support

/// Says when one of some programs may have been started, by anybody. Running a file opens it, which inotify reports,
/// so nothing has to poll.
@MainActor
package final class ProgramWatch {
    /// The file is opened before the process has its name, and a busy machine can take long over the rest.
    private static let delaysMilliseconds = [100, 1000]

    private let names: Set<String>
    private let started: MainLoop.Handler
    private let inotify: Descriptor
    private var readable: Subscription?
    private var delays: [Subscription] = []

    /// Programs that are not on the `PATH` now go unnoticed.
    package init(names: Set<String>, started: @escaping MainLoop.Handler) throws(Failure) {
        self.names = names
        self.started = started
        inotify = try Descriptor(inotify_init1(CInt(IN_CLOEXEC | IN_NONBLOCK)), to: "use inotify")
        if let path = watchFiles().first { throw Failure("cannot watch \(path.printable)") }
        readable = MainLoop.whenReadable(inotify.number) { [unowned self] in drain() }
    }

    /// Returns the files that cannot be watched.
    private func watchFiles() -> [String] {
        names.compactMap(Paths.program).filter {
            inotify_add_watch(inotify.number, $0, UInt32(IN_OPEN | IN_ATTRIB)) < 0
        }
    }

    private func drain() {
        var events = [UInt8](repeating: 0, count: 4096)
        _ = read(inotify.number, &events, events.count)
        // An upgrade unlinks the file that was watched, which is a change of its attributes.
        _ = watchFiles()
        delays = Self.delaysMilliseconds.map { MainLoop.after(milliseconds: $0, started) }
    }
}
