import CX11
import Platform
import Support

extension Picture {
    /// Captures the root window, which spans every monitor. No file is written.
    static func ofXDisplay() throws(Failure) -> Picture {
        guard let display = XOpenDisplay(nil) else {
            throw Failure(.cannotOpenDisplay, ["display": (environment("DISPLAY") ?? "").quoted])
        }
        defer { XCloseDisplay(display) }
        // Xlib's own handler would end the process; this way the call below returns nothing.
        XSetErrorHandler { _, _ in 0 }
        let screen = XDefaultScreen(display)
        let width = Int(XDisplayWidth(display, screen))
        let height = Int(XDisplayHeight(display, screen))
        try checkSize(width: width, height: height)
        guard
            let image = XGetImage(
                display, XDefaultRootWindow(display), 0, 0, UInt32(width), UInt32(height), .max, ZPixmap)
        else { throw Failure(.screenUnreadable) }
        defer { checkem_x_destroy(image) }
        let red = image.pointee.red_mask
        let green = image.pointee.green_mask
        let blue = image.pointee.blue_mask
        guard red != 0, green != 0, blue != 0 else { throw Failure(.notTrueColour) }
        return Picture(width: width, height: height) { x, y in
            let pixel = checkem_x_pixel(image, CInt(x), CInt(y))
            return UInt8(
                luma(
                    red: (pixel & red) * 255 / red, green: (pixel & green) * 255 / green,
                    blue: (pixel & blue) * 255 / blue))
        }
    }
}
