import CLinux
import Glibc
import Support

/// Owns an inotify descriptor and its watches.
package final class Inotify {
    package let descriptor: Descriptor
    /// For each watched directory, the entries in it that matter.
    package var names: [CInt: Set<String>] = [:]

    /// Takes a descriptor that another process has made, to set watches for it.
    package init(inherited number: CInt) throws(Failure) {
        descriptor = try Descriptor(dup(number), or: .cannotUseInotify)
    }

    package init() throws(Failure) {
        descriptor = try Descriptor(inotify_init1(CInt(IN_CLOEXEC | IN_NONBLOCK)), or: .cannotUseInotify)
    }

    /// Watches every directory on the way to `path`. It repeats until the route is stable, so that a folder
    /// created meanwhile is not missed.
    package func watchRoute(to path: String) throws(Failure) {
        var watched: [WatchStop] = []
        while case let route = WatchStop.route(to: path), route != watched {
            try watch(route)
            watched = route
        }
    }

    /// Watches the way to a folder, and every entry in it.
    package func watchRoute(toFolder path: String) throws(Failure) {
        try watchRoute(to: "\(path)/\(WatchStop.anyName)")
    }

    /// Watches a path for these events, and returns whether that succeeded.
    func watch(_ path: String, for events: CInt) -> Bool {
        inotify_add_watch(descriptor.number, path, UInt32(events)) >= 0
    }

    /// Reads the pending events, and returns the masks of those that concern the route.
    package func read() -> [CInt] {
        var buffer = [UInt8](repeating: 0, count: 4096)
        let count = Glibc.read(descriptor.number, &buffer, buffer.count)
        var masks: [CInt] = []
        var offset = 0
        while offset < count {
            let event = buffer.withUnsafeBytes {
                $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
            }
            offset += MemoryLayout<inotify_event>.size
            let name = String(
                decoding: buffer[offset..<offset + Int(event.len)].prefix { $0 != 0 }, as: UTF8.self)
            offset += Int(event.len)
            let mask = CInt(truncatingIfNeeded: event.mask)
            let isOnRoute =
                names[event.wd].map { name.isEmpty || !$0.isDisjoint(with: [name, WatchStop.anyName]) }
                ?? false
            if isOnRoute || mask & IN_Q_OVERFLOW != 0 { masks.append(mask) }
        }
        return masks
    }

    private func watch(_ route: [WatchStop]) throws(Failure) {
        var renewed: [CInt: Set<String>] = [:]
        var failure: Failure?
        for stop in route {
            // inotify keeps one mask for a directory, so each visit to it must ask for what all of them want.
            let events = route.filter { $0.directory == stop.directory }.reduce(0) { $0 | $1.events }
            let id = inotify_add_watch(descriptor.number, stop.directory, UInt32(events))
            if id >= 0 {
                renewed[id, default: []].insert(stop.name)
            } else if errno == ENOSPC {
                failure = Failure(.noWatchesLeft)
            } else if stop.isEssential || errno != EACCES {
                failure = .system(.cannotWatch, path: stop.directory)
            }
        }
        for id in names.keys where renewed[id] == nil { inotify_rm_watch(descriptor.number, id) }
        names = renewed
        if let failure { throw failure }
    }
}
