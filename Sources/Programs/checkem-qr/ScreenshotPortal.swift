import CGLib
import Platform
import Support

/// org.freedesktop.portal.Screenshot, which is the only way to see the screen under Wayland.
@MainActor
final class ScreenshotPortal {
    enum Answer {
        /// The portal has saved a file, which is ours to remove.
        case taken(path: String)
        case declined
        case unavailable(Failure)
    }

    private static let portal = Bus.Endpoint(
        "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Screenshot")

    private var request: String?
    private var answer: Answer?

    /// Waits for as long as the portal takes, since it may be asking the user.
    func ask() -> Answer {
        let portal = Self.portal
        do {
            let bus = try Bus.session()
            // Signals wait for the main loop, by which time the request's path is known.
            let responses = bus.subscribe(
                sender: portal.name, interface: "org.freedesktop.portal.Request", member: "Response"
            ) {
                if $0.path == self.request { self.answer = Self.answer(from: $0.arguments) }
            }
            let departure = bus.watch(name: portal.name) { isOwned in
                if !isOwned { self.answer = self.answer ?? .unavailable(Failure("the portal quit")) }
            }
            let options = Variant.dictionary([
                "handle_token": .string("checkem\(g_random_int())"), "interactive": .bool(false),
            ])
            guard
                let handle = try bus.call(portal.call("Screenshot", .string(""), options).startingService())[
                    0]?.string
            else {
                return .unavailable(Failure("the portal's answer makes no sense"))
            }
            request = handle
            withExtendedLifetime((responses, departure)) { MainLoop.run { answer != nil } }
        } catch {
            return .unavailable(Failure(error))
        }
        return answer ?? .declined
    }

    private static func answer(from response: Variant) -> Answer {
        if response[0]?.int == 1 { return .declined }
        guard response[0]?.int == 0, let uri = response[1]?["uri"]?.string,
            let path = String(taking: g_filename_from_uri(uri, nil, nil))
        else { return .unavailable(Failure("the portal failed, or screenshots are not allowed")) }
        return .taken(path: path)
    }
}
