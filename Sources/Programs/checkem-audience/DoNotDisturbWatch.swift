import Desktop
import Platform

/// Follows Do Not Disturb. GNOME keeps it as a setting, and other servers answer for it themselves.
@MainActor
final class DoNotDisturbWatch {
    private let bus: Bus
    private let report: @MainActor (Bool?) -> Void
    private var sources: [Subscription] = []
    private let gnome = DesktopSettings(schema: "org.gnome.desktop.notifications")

    init(bus: Bus, report: @escaping @MainActor (Bool?) -> Void) {
        self.bus = bus
        self.report = report
        sources = [bus.subscribe(sender: Notifier.endpoint.name) { [unowned self] _ in look() }]
        if let gnome { sources.append(gnome.onChange { [unowned self] in look() }) }
    }

    func look() {
        DoNotDisturb.ask(on: bus) { [self] isOn in
            guard isOn == nil, (try? bus.owner(of: "org.gnome.Shell")) != nil else { return report(isOn) }
            report(gnome?["show-banners"]?.bool.map(!))
        }
    }
}
