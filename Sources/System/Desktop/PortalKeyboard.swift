import Glibc
import Identity
import Platform
import Support

/// A session of the RemoteDesktop portal with a keyboard alone, which is how GNOME and Plasma let a program
/// type. It ends with our connection to the bus.
@MainActor
package struct PortalKeyboard {
    private static let portal = Bus.Endpoint.portal("RemoteDesktop")
    private static let registry = Bus.Endpoint(
        portal.name, portal.path, "org.freedesktop.host.portal.Registry")
    private static let keyboardDevice: UInt32 = 1
    private static let rememberUntilRevoked: UInt32 = 2
    private static let secondsToAnswer = 120

    private let bus: Bus
    private let session: Variant

    /// Opens a session, or returns nil if the desktop has no such portal. The saved `token` spares the user
    /// the permission dialog. Each token works once, and the portal then gives a new one.
    static func openIfOffered(token: StateFile<String>) throws(Failure) -> PortalKeyboard? {
        let bus = try Bus.session()
        // Register our id, or the permission would apply only to the program that launched us. Older portals
        // have no registry.
        _ = try? bus.call(registry.call("Register", .string(Product.id), .dictionary([:])).startingService())
        let devices = try? bus.call(portal.get("AvailableDeviceTypes").startingService())[0]?.int
        guard let devices, devices & Int(keyboardDevice) != 0 else { return nil }
        return try PortalKeyboard(on: bus, token: token)
    }

    private init(on bus: Bus, token: StateFile<String>) throws(Failure) {
        let created = try Self.ask("CreateSession", [], ["session_handle_token": .portalToken()], on: bus)
        guard let session = created["session_handle"]?.string.flatMap(Variant.objectPath(checking:)) else {
            throw Failure(.portalMisunderstood).at(.cannotType)
        }
        var options: [String: Variant] = [
            "types": .uint32(Self.keyboardDevice), "persist_mode": .uint32(Self.rememberUntilRevoked),
        ]
        if let saved = try token.read() {
            options["restore_token"] = .string(saved)
            // Remove the token now, so that a damaged one is not refused again next time.
            try token.remove()
        }
        try Self.ask("SelectDevices", [session], options, on: bus)
        let granted = try Self.ask("Start", [session, .string("")], [:], on: bus)
        guard (granted["devices"]?.int ?? 0) & Int(Self.keyboardDevice) != 0 else {
            throw Failure(.keyboardNotGranted)
        }
        if let next = granted["restore_token"]?.string { try token.write(next) }
        self.bus = bus
        self.session = session
    }

    /// Types ASCII text, whose key symbols equal its character codes.
    func type(_ text: String) throws(Failure) {
        for byte in text.utf8 {
            for isDown in [true, false] {
                let key = Self.portal.call(
                    "NotifyKeyboardKeysym", session, .dictionary([:]), .int32(Int32(byte)),
                    .uint32(isDown ? 1 : 0))
                do { try bus.call(key) } catch { throw Failure(.typingStopped) }
                usleep(10_000)
            }
        }
        // The portal answers before it has passed a key on, and drops it if we are gone by then.
        usleep(200_000)
    }

    @discardableResult
    private static func ask(
        _ method: String, _ arguments: [Variant], _ options: [String: Variant], on bus: Bus
    )
        throws(Failure) -> Variant
    {
        let all = arguments + [.dictionary(options.merging(["handle_token": .portalToken()]) { $1 })]
        let response: PortalResponse
        do {
            response = try bus.request(portal.call(method, arguments: all), seconds: secondsToAnswer)
        } catch {
            throw error.failure.at(.cannotType)
        }
        guard case .done(let results) = response else { throw Failure(.typingRefused) }
        return results
    }
}
