import CPipeWire
import Platform

/// Follows whether PipeWire has a stream of the screen, which is how every Wayland desktop shares and records it.
@MainActor
final class ScreenCasts {
    private struct Connection: ~Copyable {
        let handle: OpaquePointer

        deinit { cpipewire_close(handle) }
    }

    /// Receives whether the screen is shared, or nil while PipeWire cannot be reached.
    private let report: @MainActor (Bool?) -> Void
    private var readable: Subscription?
    private var connection: Connection?
    private var socketWatch: FileWatch?
    private let retry = Retry()
    private var nodes: Set<UInt32> = []
    private var isListed = false

    init(report: @escaping @MainActor (Bool?) -> Void) {
        self.report = report
        MainLoop.post { self.connect() }
    }

    /// Whether a node shows the screen. GNOME and Plasma make a stream, and wlroots a source that, unlike a
    /// camera, has no device.
    private static func isScreen(mediaClass: String, hasDevice: Bool) -> Bool {
        mediaClass == "Stream/Output/Video" || mediaClass == "Video/Source" && !hasDevice
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> ScreenCasts? {
        context.map { Unmanaged<ScreenCasts>.fromOpaque($0).takeUnretainedValue() }
    }

    private func connect() {
        let events = CPipeWireEvents(
            node_added: { context, id, mediaClass, hasDevice in
                guard let mediaClass,
                    ScreenCasts.isScreen(mediaClass: String(cString: mediaClass), hasDevice: hasDevice)
                else { return }
                ScreenCasts.at(context)?.nodes.insert(id)
            },
            removed: { context, id in ScreenCasts.at(context)?.nodes.remove(id) },
            listed: { context in ScreenCasts.at(context)?.isListed = true })
        guard let handle = cpipewire_open(events, Unmanaged.passUnretained(self).toOpaque()) else {
            socketWatch =
                socketWatch
                ?? FileWatch(path: Paths.runtimeHome + "/pipewire-0") { [unowned self] in
                    if readable == nil { connect() }
                }
            return report(nil)
        }
        connection = Connection(handle: handle)
        readable = MainLoop.whenReadable(cpipewire_descriptor(handle)) { [unowned self] in dispatch() }
    }

    private func dispatch() {
        guard cpipewire_dispatch(connection?.handle) else {
            readable = nil
            connection = nil
            nodes = []
            isListed = false
            retry.schedule { [unowned self] in if readable == nil { connect() } }
            return report(nil)
        }
        guard isListed else { return }
        retry.succeeded()
        report(!nodes.isEmpty)
    }
}
