import CLinux
import Glibc
import Support

/// Says when a path may read differently: after a save in place or by rename, a change to any symlink on the
/// way, or when the file or its folder first appears. `GFileMonitor` misses the symlinks and polls for a
/// missing folder, so this uses inotify itself. While inotify fails, it polls the file.
@MainActor
package final class FileWatch {
    /// Why changes are noticed late, while they are.
    package private(set) var fault: Failure? {
        didSet { if fault != oldValue { faultChanged() } }
    }
    private let faultChanged: MainLoop.Handler

    private let path: String
    private let settled: Debouncer
    private let retry = Retry(longestMilliseconds: 4000)
    private var inotify: Inotify?
    private var readable: Subscription?
    private var lastSeen: [Int]?
    /// Whether a save in place is under way. A partial or empty file can look valid, so it is not read until
    /// closed.
    private var isBeingWritten = false

    /// Starts watching. `changed` is debounced, since a save by rename looks like a deletion and then a
    /// creation.
    package init(
        path: String, changed: @escaping MainLoop.Handler, faultChanged: @escaping MainLoop.Handler = {}
    ) {
        self.faultChanged = faultChanged
        self.path = path
        settled = Debouncer(changed)
        renew()
    }

    private func renew() {
        lastSeen = Files.version(of: path)
        do {
            let inotify = try self.inotify ?? start()
            try inotify.watchRoute(to: path)
            retry.succeeded()
            fault = nil
        } catch {
            retry.schedule { [unowned self] in tryAgain() }
            fault = Failure(error).at(.changesNoticedLate, ["path": Paths.abbreviated(path)])
        }
    }

    private func start() throws(Failure) -> Inotify {
        let started = try Inotify()
        inotify = started
        readable = MainLoop.whenReadable(started.descriptor.number) { [unowned self] in drain() }
        return started
    }

    private func tryAgain() {
        let before = lastSeen
        renew()
        if fault == nil || lastSeen != before { settled.poke() }
    }

    private func drain() {
        guard let events = inotify?.read(), !events.isEmpty else { return }
        if let last = events.last(where: { $0 != IN_ATTRIB }) { isBeingWritten = last == IN_MODIFY }
        renew()
        if isBeingWritten { settled.hold() } else { settled.poke() }
    }

}
