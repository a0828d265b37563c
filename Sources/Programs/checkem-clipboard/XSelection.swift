import CX11
import Platform
import Support

/// The CLIPBOARD selection of an X server, by the rules of the ICCCM.
@MainActor
final class XSelection: Selection {
    let route: String
    private let connection: Connection
    /// A hidden window that owns the selection, and receives what is pasted.
    private let window: Window
    private var contents: [Atom: [UInt8]] = [:]
    /// The property that the owner has answered in, or `None` if it refused.
    private var answer: Atom?
    private var hasNewPiece = false
    private lazy var clipboard = atom("CLIPBOARD")
    private lazy var inbox = atom("CHECKEM_PASTED")

    /// Owns the display. The server frees the window when it closes.
    private struct Connection: ~Copyable {
        let display: OpaquePointer

        deinit { XCloseDisplay(display) }
    }

    init(route: String) throws(Failure) {
        guard let display = XOpenDisplay(nil) else {
            throw Failure(.cannotOpenDisplay, ["display": (environment("DISPLAY") ?? "").quoted])
        }
        // A window may go before it is answered, and Xlib's own handler would end the process.
        XSetErrorHandler { _, _ in 0 }
        self.route = route
        connection = Connection(display: display)
        window = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
        XSelectInput(display, window, PropertyChangeMask)
    }

    private var display: OpaquePointer { connection.display }

    var descriptor: CInt { XConnectionNumber(display) }

    func dispatch() {
        while XPending(display) > 0 {
            var event = XEvent()
            XNextEvent(display, &event)
            switch event.type {
            case SelectionRequest: grant(event.xselectionrequest)
            case SelectionNotify: answer = event.xselection.property
            case PropertyNotify where event.xproperty.state == PropertyNewValue: hasNewPiece = true
            default: break
            }
        }
    }

    func offer(_ contents: [String: [UInt8]]) throws(Failure) {
        self.contents = Dictionary(contents.map { (atom($0), $1) }) { first, _ in first }
        XSetSelectionOwner(display, clipboard, window, Time(CurrentTime))
        guard isOurs() else { throw Failure(.clipboardNotGranted) }
    }

    func isOurs() -> Bool { XGetSelectionOwner(display, clipboard) == window }

    func types() throws(Failure) -> [String] {
        let atoms = try read("TARGETS").withUnsafeBytes { bytes in
            let size = MemoryLayout<Atom>.size
            return (0..<bytes.count / size).map {
                bytes.loadUnaligned(fromByteOffset: $0 * size, as: Atom.self)
            }
        }
        return atoms.compactMap { atom in
            guard let name = XGetAtomName(display, atom) else { return nil }
            defer { XFree(name) }
            return String(cString: name)
        }
    }

    func read(_ type: String) throws(Failure) -> [UInt8] {
        let inPieces = atom("INCR")
        answer = nil
        XConvertSelection(display, clipboard, atom(type), inbox, window, Time(CurrentTime))
        try waitForOwner { answer != nil }
        guard answer == inbox else { return [] }
        let whole = try emptyInbox()
        guard whole.type == inPieces else { return whole.bytes }
        // Each emptying of the inbox asks for the next piece, and the last one is empty.
        var bytes: [UInt8] = []
        while true {
            try waitForOwner { hasNewPiece }
            let piece = try emptyInbox().bytes
            if piece.isEmpty { return bytes }
            bytes += piece
            guard bytes.count <= Limits.importBytes else { throw .tooMuchCopied }
        }
    }

    private func emptyInbox() throws(Failure) -> (type: Atom, bytes: [UInt8]) {
        var type: Atom = 0
        var bitsPerItem: CInt = 0
        var count: UInt = 0
        var bytesLeft: UInt = 0
        var data: UnsafeMutablePointer<UInt8>?
        hasNewPiece = false
        let status = XGetWindowProperty(
            display, window, inbox, 0, Limits.importBytes / 4, True, Atom(AnyPropertyType), &type,
            &bitsPerItem, &count, &bytesLeft, &data)
        defer { XFree(data) }
        guard status == Success else { throw Failure(.pasteNotGranted) }
        guard bytesLeft == 0 else { throw .tooMuchCopied }
        // Xlib widens items of 32 bits to a long.
        let itemSize = bitsPerItem == 32 ? MemoryLayout<Atom>.size : Int(bitsPerItem) / 8
        return (type, Array(UnsafeBufferPointer(start: data, count: Int(count) * itemSize)))
    }

    private func grant(_ request: XSelectionRequestEvent) {
        // Very old programs name no property, and mean the one named like the type.
        var property = request.property == None ? request.target : request.property
        func put(_ items: UnsafeRawBufferPointer, count: Int, as type: Atom, bitsPerItem: CInt) {
            let start = items.baseAddress?.assumingMemoryBound(to: UInt8.self)
            XChangeProperty(
                display, request.requestor, property, type, bitsPerItem, PropModeReplace, start, CInt(count))
        }
        if request.target == atom("TARGETS") {
            let targets = [request.target] + contents.keys.sorted()
            targets.withUnsafeBytes { put($0, count: targets.count, as: atom("ATOM"), bitsPerItem: 32) }
        } else if let bytes = contents[request.target] {
            bytes.withUnsafeBytes { put($0, count: bytes.count, as: request.target, bitsPerItem: 8) }
        } else {
            property = Atom(None)
        }
        var notice = XEvent()
        notice.xselection = XSelectionEvent(
            type: SelectionNotify, serial: 0, send_event: True, display: display,
            requestor: request.requestor,
            selection: request.selection, target: request.target, property: property, time: request.time)
        XSendEvent(display, request.requestor, False, NoEventMask, &notice)
    }

    private func atom(_ name: String) -> Atom { XInternAtom(display, name, False) }
}
