import CWayland
import Platform

private typealias Handler = (_ event: String, _ arguments: UnsafeMutablePointer<wl_argument>?) -> Void

/// Reports each change of idleness for as long as the compositor tells of it. It counts from this call.
@Sendable
func followWaylandIdleness(seconds: Int, report: @escaping @Sendable (Bool) -> Void) {
    guard let display = wl_display_connect(nil) else { return }
    var globals: [String: UInt32] = [:]
    let handler = Box<Handler>.retain { event, arguments in
        if event == "global", let arguments { globals[String(cString: arguments[1].s)] = arguments[0].u }
        if event == "idled" || event == "resumed" { report(event == "idled") }
    }
    defer {
        wl_display_disconnect(display)
        releaseBox(handler)
    }
    let registry = wl_display_get_registry(display)
    listen(to: registry, with: handler)
    guard wl_display_roundtrip(display) >= 0, let notifier = globals["ext_idle_notifier_v1"],
        let seat = globals["wl_seat"]
    else { return }
    listen(
        to: checkem_watch_idleness(
            registry, notifier, checkem_bind_seat(registry, seat), UInt32(seconds * 1000)), with: handler)
    report(false)
    while wl_display_dispatch(display) >= 0 {}
}

private func listen(to proxy: OpaquePointer?, with handler: UnsafeMutableRawPointer) {
    wl_proxy_add_dispatcher(
        proxy,
        { box, _, _, message, arguments in
            if let message {
                Box<Handler>.value(at: UnsafeMutableRawPointer(mutating: box))?(
                    String(cString: message.pointee.name), arguments)
            }
            return 0
        }, handler, nil)
}
