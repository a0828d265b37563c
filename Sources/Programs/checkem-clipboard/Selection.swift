import Platform
import Support

/// The clipboard as a display server has it: one program owns it, and hands over its contents by type.
@MainActor
protocol Selection: AnyObject {
    /// The name of the display protocol, for the user to read.
    var route: String { get }
    /// A descriptor that becomes readable when there is something to `dispatch`.
    var descriptor: CInt { get }

    /// Handles what the server has sent, without waiting.
    func dispatch() throws(Failure)
    /// Takes the clipboard, and returns once the server has agreed.
    func offer(_ contents: [String: [UInt8]]) throws(Failure)
    /// Whether nothing else has been copied since `offer`.
    func isOurs() throws(Failure) -> Bool
    func types() throws(Failure) -> [String]
    /// Reads the contents as one type. The result is empty if the owner refuses.
    func read(_ type: String) throws(Failure) -> [UInt8]
}

extension Selection {
    /// Serves requests until `isDone`. The caller must make that come true, and wake the main loop.
    func serve(until isDone: () throws(Failure) -> Bool) throws(Failure) {
        let wake = MainLoop.whenReadable(descriptor) {}
        var failure: Failure?
        withExtendedLifetime(wake) {
            MainLoop.run {
                do throws(Failure) {
                    try dispatch()
                    return try isDone()
                } catch {
                    failure = error
                    return true
                }
            }
        }
        if let failure { throw failure }
    }

    /// Serves requests for a limited time. Returns whether `isDone` came true.
    @discardableResult
    func serve(milliseconds: Int, until isDone: () throws(Failure) -> Bool) throws(Failure) -> Bool {
        var isLate = false
        var isFinished = false
        let limit = MainLoop.after(milliseconds: milliseconds) { isLate = true }
        defer { withExtendedLifetime(limit) {} }
        try serve { () throws(Failure) in
            isFinished = try isDone()
            return isFinished || isLate
        }
        return isFinished
    }

    func waitForOwner(until hasAnswered: () throws(Failure) -> Bool) throws(Failure) {
        guard try serve(milliseconds: 8000, until: hasAnswered) else { throw Failure(.clipboardOwnerFrozen) }
    }
}

extension Failure {
    static let tooMuchCopied = Failure(.tooMuchCopied, ["mebibytes": Limits.importBytes >> 20])
}

/// Opens the clipboard through data-control if the compositor has it, and else through X11. GNOME has only
/// the latter, through Xwayland. Neither takes the focus, which Wayland's ordinary clipboard would need.
@MainActor
func openSelection() throws(Failure) -> any Selection {
    let isWayland = environment("WAYLAND_DISPLAY") != nil
    let isX11 = environment("DISPLAY") != nil
    guard isWayland || isX11 else { throw Failure(.noClipboard) }
    if isWayland {
        do {
            return try WaylandSelection()
        } catch  where isX11 {}
    }
    return try XSelection(route: isWayland ? "Xwayland" : "X11")
}
