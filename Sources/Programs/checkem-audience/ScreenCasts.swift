import Access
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
    private var graph = VideoGraph()
    private var waits: [UInt32: Subscription] = [:]
    private var isListed = false

    init(report: @escaping @MainActor (Bool?) -> Void) {
        self.report = report
        MainLoop.post { self.connect() }
    }

    private func add(_ node: VideoGraph.Node, id: UInt32) {
        guard graph.add(node, id: id, isNew: isListed) else { return }
        waits[id] = MainLoop.after(milliseconds: VideoGraph.thumbnailMilliseconds) { [unowned self] in
            graph.endWait(for: id)
            report(graph.isShared)
            waits[id] = nil
        }
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> ScreenCasts? {
        context.map { Unmanaged<ScreenCasts>.fromOpaque($0).takeUnretainedValue() }
    }

    private func connect() {
        let events = CPipeWireEvents(
            node_added: { context, id, mediaClass, name, role, hasDevice in
                guard let mediaClass, let name, let role else { return }
                let node = VideoGraph.Node(
                    mediaClass: String(cString: mediaClass), name: String(cString: name),
                    role: String(cString: role), hasDevice: hasDevice)
                ScreenCasts.at(context)?.add(node, id: id)
            },
            link_added: { context, id, source, reader in
                ScreenCasts.at(context)?.graph.link(id: id, source: source, reader: reader)
            },
            removed: { context, id in ScreenCasts.at(context)?.graph.remove(id: id) },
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
            graph = VideoGraph()
            waits = [:]
            isListed = false
            retry.schedule { [unowned self] in if readable == nil { connect() } }
            return report(nil)
        }
        guard isListed else { return }
        retry.succeeded()
        report(graph.isShared)
    }
}
