import Platform
import Support

extension Picture {
    /// Asks the Screenshot portal, and on X11 the display itself where no portal can do it.
    @MainActor
    static func viewsOfScreen() throws(Failure) -> [Picture] {
        switch ScreenshotPortal().ask() {
        case .taken(let path):
            // It shows a key, so it goes before anything else can fail.
            let file = Result { () throws(Failure) in try Files.read(path, limit: Limits.importBytes) }
            try Files.remove(path)
            return try views(ofFile: file.get())
        case .declined:
            throw Failure("the screenshot was declined")
        case .unavailable(let reason):
            // Xwayland's root window shows none of the screen.
            guard environment("DISPLAY") != nil, environment("WAYLAND_DISPLAY") == nil else {
                throw Failure(
                    "the desktop gave no screenshot: \(reason.message)",
                    remedy: .takeScreenshot
                )
            }
            return [try ofXDisplay()]
        }
    }
}
