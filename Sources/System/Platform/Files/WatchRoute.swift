import CLinux
import Glibc

/// A directory that a watched path leads through.
struct WatchStop: Equatable {
    /// A wildcard. As the last part of a path, it stands for every entry of its folder.
    static let anyName = "*"
    private static let itself = IN_MOVE_SELF | IN_DELETE_SELF
    private static let entries = itself | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO
    /// The longest route, which ends a loop of symlinks.
    private static let mostStops = 256

    let directory: String
    /// The entry in it that matters.
    let name: String
    var events: CInt

    /// Whether the path can change here. Some directories on the way, such as /home, may be closed to us.
    var isEssential: Bool { events & IN_CREATE != 0 }

    /// Resolves the path as the kernel would, asking as little as possible of busy directories.
    static func route(to path: String) -> [WatchStop] {
        var stops: [WatchStop] = []
        var directory = path.hasPrefix("/") ? "" : "."
        var rest = path.split(separator: "/")[...]
        while let name = rest.popFirst(), stops.count < mostStops {
            let here = "\(directory)/\(name)"
            var stop = WatchStop(directory: directory + "/", name: String(name), events: entries)
            if let target = Files.linkTarget(here) {
                directory = target.hasPrefix("/") ? "" : "."
                rest = target.split(separator: "/") + rest
            } else if rest.isEmpty {
                stop.events |= IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB
            } else if Files.isDirectory(here) {
                directory = here
                stop.events = itself
            } else {
                rest = []
            }
            stops.append(stop)
        }
        // While the file is missing, its folder can be deleted or replaced. Watch the parent for that, since
        // the folder itself gets no event while a shell is still in it.
        if !Files.exists(path), stops.count > 1 { stops[stops.count - 2].events |= IN_DELETE | IN_MOVED_TO }
        return stops
    }
}
