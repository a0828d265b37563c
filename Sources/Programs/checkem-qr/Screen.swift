import Glibc
import Platform
import Support

extension Picture {
    /// Asks the Screenshot portal, and on X11 the display itself where there is no such portal.
    @MainActor
    static func viewsOfScreen() throws(Failure) -> [Picture] {
        // The portal saves its picture even if whoever asked has gone, so Ctrl-C must leave us to remove it.
        setsid()
        for number in [SIGINT, SIGHUP, SIGTERM] { signal(number, SIG_IGN) }
        switch ScreenshotPortal.ask() {
        case .taken(let path):
            // The screenshot shows a key, so remove it before anything else can fail.
            let file = Result { () throws(Failure) in try Files.read(path, limit: Limits.importBytes) }
            try Files.remove(path)
            return try views(ofFile: file.get())
        case .refused(let reason):
            throw reason
        case .unavailable(let reason):
            // Xwayland's root window shows none of the screen.
            guard environment("DISPLAY") != nil, environment("WAYLAND_DISPLAY") == nil else {
                throw reason.at(.noScreenshot)
            }
            return [try ofXDisplay()]
        }
    }
}
