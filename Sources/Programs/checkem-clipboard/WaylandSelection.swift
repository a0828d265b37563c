import CWayland
import Glibc
import Platform
import Support

/// The clipboard through the data-control protocol, which KWin and wlroots have.
@MainActor
final class WaylandSelection: Selection {
    private typealias Arguments = UnsafeMutablePointer<wl_argument>
    private typealias Handler = @MainActor (_ proxy: OpaquePointer, _ event: String, Arguments) -> Void

    let route = "Wayland"
    private let connection: Connection
    private var globals: [String: UInt32] = [:]
    private var manager: OpaquePointer?
    private var device: OpaquePointer?
    /// The types of each offer that the compositor has announced.
    private var offers: [OpaquePointer: [String]] = [:]
    private var currentOffer: OpaquePointer?
    private var source: OpaquePointer?
    private var contents: [String: [UInt8]] = [:]
    private lazy var handler = Box<Handler>.retain { [unowned self] in handle($1, from: $0, $2) }

    /// Owns the display. The compositor frees its objects when it closes.
    private struct Connection: ~Copyable {
        let display: OpaquePointer

        deinit { wl_display_disconnect(display) }
    }

    init() throws(Failure) {
        guard let display = wl_display_connect(nil) else {
            let reason = Failure(errno: errno)
            throw reason.at(.cannotOpenDisplay, ["display": (environment("WAYLAND_DISPLAY") ?? "").quoted])
        }
        connection = Connection(display: display)
        let registry = wl_display_get_registry(display)
        listen(to: registry)
        try roundTrip()
        let standard = globals["ext_data_control_manager_v1"]
        guard let control = standard ?? globals["zwlr_data_control_manager_v1"], let seat = globals["wl_seat"]
        else {
            throw Failure(.clipboardNeedsWindow)
        }
        manager = checkem_bind_manager(registry, control, standard == nil)
        device = checkem_get_device(manager, checkem_bind_seat(registry, seat))
        listen(to: device)
        try roundTrip()
    }

    var descriptor: CInt { wl_display_get_fd(connection.display) }

    func dispatch() throws(Failure) {
        let display = connection.display
        if wl_display_prepare_read(display) == 0, wl_display_read_events(display) < 0 {
            throw Failure(.compositorLost)
        }
        guard wl_display_dispatch_pending(display) >= 0 else { throw Failure(.compositorLost) }
        guard wl_display_flush(display) >= 0 || errno == EAGAIN else { throw Failure(.compositorLost) }
    }

    func offer(_ contents: [String: [UInt8]]) throws(Failure) {
        self.contents = contents
        source = checkem_create_source(manager)
        listen(to: source)
        for type in contents.keys.sorted() { checkem_offer_type_of(source, type) }
        checkem_set_selection(device, source)
        try roundTrip()
    }

    func isOurs() throws(Failure) -> Bool {
        try roundTrip()
        return source != nil
    }

    func types() throws(Failure) -> [String] {
        try roundTrip()
        return currentOffer.flatMap { offers[$0] } ?? []
    }

    func read(_ type: String) throws(Failure) -> [UInt8] {
        guard let currentOffer else { return [] }
        var ends: [CInt] = [-1, -1]
        let reader = try Descriptor(pipe(&ends) == 0 ? ends[0] : -1, or: .cannotMakePipe)
        checkem_receive(currentOffer, type, ends[1])
        close(ends[1])
        var bytes: [UInt8] = []
        var hasEnded = false
        var failure: Failure?
        let reading = MainLoop.whenReadable(reader.number) { [number = reader.number] in
            var chunk = [UInt8](repeating: 0, count: 64 << 10)
            let count = Glibc.read(number, &chunk, chunk.count)
            if count < 0 && errno != EINTR { failure = .system(.cannotReadClipboard) }
            bytes += chunk.prefix(max(count, 0))
            if bytes.count > Limits.importBytes { failure = .tooMuchCopied }
            hasEnded = count == 0
        }
        defer { withExtendedLifetime(reading) {} }
        try waitForOwner { hasEnded || failure != nil }
        _ = consume reader
        if let failure { throw failure }
        return bytes
    }

    private func roundTrip() throws(Failure) {
        guard wl_display_roundtrip(connection.display) >= 0 else { throw Failure(.compositorLost) }
    }

    /// Receives an object's events. One dispatcher serves every object, and tells their events apart by name.
    private func listen(to proxy: OpaquePointer?) {
        wl_proxy_add_dispatcher(
            proxy,
            { box, proxy, _, message, arguments in
                guard let proxy, let message, let arguments else { return 0 }
                let handler = Box<Handler>.value(at: UnsafeMutableRawPointer(mutating: box))
                handler?(OpaquePointer(proxy), String(cString: message.pointee.name), arguments)
                return 0
            }, handler, nil)
    }

    private func handle(_ event: String, from proxy: OpaquePointer, _ arguments: Arguments) {
        switch event {
        case "global":
            let interface = String(cString: arguments[1].s)
            // Of several seats, the first is the usual one.
            globals[interface] = globals[interface] ?? arguments[0].u
        case "data_offer":
            guard let offer = arguments[0].o else { return }
            offers[offer] = []
            listen(to: offer)
        case "offer":
            offers[proxy]?.append(String(cString: arguments[0].s))
        case "selection":
            discard(currentOffer)
            currentOffer = arguments[0].o
        case "primary_selection":
            discard(arguments[0].o)
        case "send":
            let bytes = proxy == source ? contents[String(cString: arguments[0].s)] : nil
            // It fails only if the reader has gone, and cannot block: a code is far less than a pipe holds.
            try? Files.write(bytes ?? [], descriptor: arguments[1].h)
            close(arguments[1].h)
        case "cancelled":
            if proxy == source { source = nil }
            checkem_destroy(proxy)
        default: break
        }
    }

    private func discard(_ offer: OpaquePointer?) {
        guard let offer, offers.removeValue(forKey: offer) != nil else { return }
        checkem_destroy(offer)
    }
}
