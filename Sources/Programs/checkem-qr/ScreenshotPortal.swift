import CGLib
import Helpers
import Identity
import Platform
import Support

/// org.freedesktop.portal.Screenshot, which is the only way to see the screen under Wayland.
@MainActor
enum ScreenshotPortal {
    enum Answer {
        /// The portal has saved a file, which is ours to remove.
        case taken(path: String)
        /// The user or the desktop said no, or may have. No other way to the screen is tried then.
        case refused(Failure)
        case unavailable(Failure)
    }

    private static let permissions = Bus.Endpoint(
        "org.freedesktop.impl.portal.PermissionStore", "/org/freedesktop/impl/portal/PermissionStore")

    /// Asks for a screenshot. It waits a long time, since the portal may be asking the user.
    static func ask() -> Answer {
        let options = Variant.dictionary(["handle_token": .portalToken(), "interactive": .bool(false)])
        let call = Bus.Endpoint.portal("Screenshot").call("Screenshot", .string(""), options)
        do {
            let bus = try Bus.session()
            return answer(from: try bus.request(call, seconds: QRHelper.screenshotTimeout), on: bus)
        } catch {
            return .unavailable(Failure(error))
        }
    }

    private static func answer(from response: PortalResponse, on bus: Bus) -> Answer {
        switch response {
        case .done(let results):
            let path = results["uri"]?.string.flatMap { String(taking: g_filename_from_uri($0, nil, nil)) }
            return path.map(Answer.taken) ?? .unavailable(Failure(.portalNamedNoFile))
        case .cancelled:
            return .refused(Failure(.screenshotDeclined))
        case .unanswered:
            return .refused(Failure(.screenshotUnanswered))
        case .deniedOrFailed where remembersRefusal(on: bus):
            return .refused(Failure(.screenshotsDenied))
        case .deniedOrFailed:
            return .refused(Failure(.screenshotFailed))
        }
    }

    /// Whether the desktop has stored a refusal, under our id or under the empty id that unnamed programs
    /// share.
    private static func remembersRefusal(on bus: Bus) -> Bool {
        let lookUp = permissions.call("Lookup", .string("screenshot"), .string("screenshot"))
        // It fails where nothing was ever stored.
        guard let answers = try? bus.call(lookUp.timeout(seconds: 3))[0] else { return false }
        return ["", Product.id].contains { answers[$0]?[0]?.string == "no" }
    }
}
