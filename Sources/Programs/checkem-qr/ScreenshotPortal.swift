import CGLib
import Platform
import QRProtocol
import Support

/// org.freedesktop.portal.Screenshot, which is the only way to see the screen under Wayland.
@MainActor
final class ScreenshotPortal {
    enum Answer {
        /// The portal has saved a file, which is ours to remove.
        case taken(path: String)
        /// The user or the desktop said no, or may have. No other way to the screen is tried then.
        case refused(Failure)
        case unavailable(Failure)
    }

    private static let portal = Bus.Endpoint(
        "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Screenshot")
    private static let permissions = Bus.Endpoint(
        "org.freedesktop.impl.portal.PermissionStore", "/org/freedesktop/impl/portal/PermissionStore")

    private var request: String?
    private var answer: Answer?

    /// Waits a long time, since the portal may be asking the user.
    func ask() -> Answer {
        let portal = Self.portal
        do {
            let bus = try Bus.session()
            // Signals wait for the main loop, by which time the request's path is known.
            let responses = bus.subscribe(
                sender: portal.name, interface: "org.freedesktop.portal.Request", member: "Response"
            ) {
                if $0.path == self.request { self.answer = Self.answer(from: $0.arguments, on: bus) }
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
            let limit = MainLoop.after(milliseconds: QRHelper.screenshotPatience * 1000) {
                bus.send(Bus.Endpoint(portal.name, handle, "org.freedesktop.portal.Request").call("Close")) {
                    _ in
                    self.answer = self.answer ?? .refused(Self.unanswered)
                }
            }
            withExtendedLifetime((responses, departure, limit)) { MainLoop.run { answer != nil } }
        } catch {
            return .unavailable(Failure(error))
        }
        return answer ?? .refused(Self.unanswered)
    }

    private static let unanswered = Failure("the desktop's question about a screenshot was not answered")

    /// The portal's responses are 0 for done, 1 for cancelled and 2 for anything else, "Deny" included.
    private static func answer(from response: Variant, on bus: Bus) -> Answer {
        switch response[0]?.int {
        case 0:
            let uri = response[1]?["uri"]?.string
            guard let path = uri.flatMap({ String(taking: g_filename_from_uri($0, nil, nil)) }) else {
                return .unavailable(Failure("the portal named no file"))
            }
            return .taken(path: path)
        case 1:
            return .refused(Failure("the screenshot was declined"))
        case _ where remembersRefusal(on: bus):
            return .refused(
                Failure("screenshots were denied, and the desktop remembers that", remedy: .allowScreenshots))
        default:
            return .refused(
                Failure("the desktop refused or failed to take a screenshot", remedy: .useOwnScreenshot))
        }
    }

    /// The answer is kept under our id, or with that of every program that has none.
    private static func remembersRefusal(on bus: Bus) -> Bool {
        let lookUp = permissions.call("Lookup", .string("screenshot"), .string("screenshot"))
        // It fails where nothing was ever stored.
        guard let answers = try? bus.call(lookUp.timeout(seconds: 3))[0] else { return false }
        return ["", Product.id].contains { answers[$0]?[0]?.string == "no" }
    }
}
