import Desktop
import Identity
import Platform

/// What GNOME says of the programs in its session.
@MainActor
enum GnomeSession {
    private static let manager = Bus.Endpoint("org.gnome.SessionManager", "/org/gnome/SessionManager")
    private static let idleFlag: UInt32 = 8
    private static let ownSettings = DesktopSettings(
        schema: "org.gnome.desktop.notifications.application",
        path: "/org/gnome/desktop/notifications/application/\(settingsName)/")

    private static var settingsName: String { Product.id.lowercased().replacing(".", with: "-") }

    /// Asks whether a program holds idleness off, as a call, a film or a slide show does. The answer is nil away from GNOME.
    static func askIfKeptAwake(on bus: Bus, answered: @escaping @MainActor (Bool?) -> Void) {
        bus.send(manager.call("IsInhibited", .uint32(idleFlag)).timeout(seconds: 2)) {
            answered(try? $0.get()[0]?.bool)
        }
    }

    /// Asks whether our banners are shown. GNOME hides them over a full screen, but tells nobody of one, so a program that
    /// keeps the screen awake is taken for that.
    static func askIfBannersShow(on bus: Bus, answered: @escaping @MainActor (Bool?) -> Void) {
        askIfKeptAwake(on: bus) { isKeptAwake in
            answered(isKeptAwake.map { !$0 && ownSettings?["show-banners"]?.bool != false })
        }
    }
}
