import Platform

/// Says when the keyring may read differently. Providers disagree on which signal means what (locking
/// is `ItemChanged` to one and `ItemDeleted` to another), so any signal will do, debounced.
@MainActor
package final class KeyringWatch {
    private let subscriptions: [Subscription]

    package init(bus: Bus, changed: @escaping MainLoop.Handler) {
        let settled = Debouncer(changed)
        subscriptions = [
            bus.watch(name: Keyring.busName) { _ in settled.poke() },
            bus.subscribe(interface: Keyring.news.interface) { _ in settled.poke() },
            bus.subscribe(sender: Keyring.busName) { signal in
                let isNews = signal.path.hasPrefix("/org/freedesktop/secrets") && signal.member != "Completed"
                if isNews || signal.member == "walletOpened" { settled.poke() }
            },
        ]
    }
}
