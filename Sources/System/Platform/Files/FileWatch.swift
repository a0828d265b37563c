import CLinux
import Glibc
import Support

/// Says when a path may read differently: after a save in place or by rename, a change to any symlink on
/// the way, or when the file or its folder first appears. `GFileMonitor` misses the symlinks and polls
/// for a missing folder, so this uses inotify itself.
@MainActor
package final class FileWatch {
    private var readable: Subscription?
    private let inotify: Descriptor
    private let path: String
    private let failed: @MainActor (Failure) -> Void
    private let settled: Debouncer
    /// For each watched directory, the entries in it that matter.
    private var names: [CInt: Set<String>] = [:]
    /// Half a file can be valid, and an emptied one is, so a save in place is not read until it is closed.
    private var isBeingWritten = false

    /// `changed` is debounced, since a save by rename looks like a deletion and then a creation.
    package init(
        path: String, changed: @escaping MainLoop.Handler, failed: @escaping @MainActor (Failure) -> Void
    )
        throws(Failure)
    {
        inotify = try Descriptor(inotify_init1(CInt(IN_CLOEXEC | IN_NONBLOCK)), to: "watch \(path.printable)")
        self.path = path
        self.failed = failed
        settled = Debouncer(changed)
        try renew()
        readable = MainLoop.whenReadable(inotify.number) { [unowned self] in drain() }
    }

    private func drain() {
        var buffer = [UInt8](repeating: 0, count: 4096)
        let count = read(inotify.number, &buffer, buffer.count)
        var offset = 0
        var matters = false
        while offset < count {
            let event = buffer.withUnsafeBytes {
                $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
            }
            offset += MemoryLayout<inotify_event>.size
            let name = String(
                decoding: buffer[offset..<offset + Int(event.len)].prefix { $0 != 0 }, as: UTF8.self)
            offset += Int(event.len)
            let overflowed = event.mask & UInt32(IN_Q_OVERFLOW) != 0
            guard overflowed || names[event.wd].map({ name.isEmpty || $0.contains(name) }) == true else {
                continue
            }
            matters = true
            if event.mask != UInt32(IN_ATTRIB) { isBeingWritten = event.mask == UInt32(IN_MODIFY) }
        }
        guard matters else { return }
        do { try renew() } catch { failed(error) }
        if isBeingWritten { settled.hold() } else { settled.poke() }
    }

    /// Goes on until the route stays the same, or a folder made meanwhile could be missed.
    private func renew() throws(Failure) {
        var watched: [Stop] = []
        while case let route = Self.route(to: path), route != watched {
            var renewed: [CInt: Set<String>] = [:]
            for stop in route {
                let id = inotify_add_watch(inotify.number, stop.directory, UInt32(stop.events))
                guard id >= 0 || [ENOENT, EACCES].contains(errno) else {
                    throw .system("watch \(stop.directory.printable)")
                }
                if id >= 0 { renewed[id, default: []].insert(stop.name) }
            }
            for id in names.keys where renewed[id] == nil { inotify_rm_watch(inotify.number, id) }
            names = renewed
            watched = route
        }
    }

    /// A directory that the path leads through.
    private struct Stop: Equatable {
        let directory: String
        let name: String
        var events: CInt
    }

    /// Resolves the path as the kernel would, asking as little as possible of busy directories.
    private static func route(to path: String) -> [Stop] {
        let itself = IN_MOVE_SELF | IN_DELETE_SELF
        let entries = itself | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO
        var stops: [Stop] = []
        var directory = path.hasPrefix("/") ? "" : "."
        var rest = path.split(separator: "/")[...]
        while let name = rest.popFirst(), stops.count < 256 {
            let here = "\(directory)/\(name)"
            var stop = Stop(directory: directory + "/", name: String(name), events: entries)
            if let target = Files.linkTarget(here) {
                directory = target.hasPrefix("/") ? "" : "."
                rest = target.split(separator: "/") + rest
            } else if rest.isEmpty {
                stop.events |= IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB
            } else if Files.exists(here) {
                directory = here
                stop.events = itself
            } else {
                rest = []
            }
            // inotify keeps one mask for a directory, so a second visit must not narrow the first's.
            if stops.contains(where: { $0.directory == stop.directory }) { stop.events |= CInt(IN_MASK_ADD) }
            stops.append(stop)
        }
        return stops
    }
}
