import Accounts
import Config
import Desktop
import Gets
import Icons
import Platform
import Schedule
import Support

/// Finds a throw-away key whose code is a GET in a few seconds, and sends it down the daemon's own path.
@MainActor
package final class PracticeGet: Presenter {
    package enum Event {
        case live(Popup)
        case clicked(KeylessGet)
        /// The popup is gone, or could not be shown for this reason.
        case closed(Failure?)
        case expired
    }

    package nonisolated static let accountName: Message = "throw-away key"
    /// The kinds for the first run's practice. A common one spoils no rare catch.
    package static var firstKinds: [Kind] { Kind.builtIn.filter { $0.name == "palindrome" } }

    package let time: Int
    private var live: Popup?
    /// Rings when the code expires, in case this process was stopped for as long as the code was live.
    private var expiry: Alarm?
    private var hasExpired = false
    private let badges: BadgeFiles
    private let observer: @MainActor (Event) -> Void
    private var announcer: Announcer?
    private var notifier = Result<Notifier, Failure>.failure(
        Failure(.popupServerSilent))

    package init(
        kinds: [Kind], accountName: String = PracticeGet.accountName.text, _ locations: Locations,
        observer: @escaping @MainActor (Event) -> Void
    )
        throws(Failure)
    {
        var config = Config()
        config.switches = Dictionary(uniqueKeysWithValues: kinds.map { ($0.name, true) })
        config.notify.headsUp = 0
        let lucky = try Self.luckyAccounts(named: accountName, table: GetTable(kinds), leadSeconds: 3)
        time = lucky.time
        badges = BadgeFiles(locations)
        self.observer = observer
        findServer()
        announcer = try Announcer(presenter: self)
        announcer?.send(.configLoaded(config))
        announcer?.send(.keyringRead(lucky.accounts))
        let end = lucky.time + (lucky.accounts.first?.credential.period ?? 0)
        expiry = try Alarm { [unowned self] in if WallClock.now >= end { expire() } }
        try expiry?.set(to: end)
    }

    /// Runs the main loop until the GET is live, for a program that has none running.
    package func waitUntilLive() throws(Failure) -> Popup {
        MainLoop.run { live != nil || hasExpired || announcer?.failure != nil }
        guard let live else { throw announcer?.failure ?? Failure(.getExpired) }
        return live
    }

    /// Takes the popup down. This object keeps itself alive until then.
    package func end() {
        announcer = nil
        expiry = nil
        if case .success(let notifier) = notifier { notifier.withdrawAll() }
    }

    package func probe(_ answered: @escaping @MainActor (Bool) -> Void) { MainLoop.post { answered(true) } }

    package func show(_ popup: Popup, refused: @escaping MainLoop.Handler) {
        guard let get = popup.catchable else { return }
        live = popup
        observer(.live(popup))
        var notification = Notification(popup)
        notification.actions = [
            Notification.Action(key: "default", label: "Collect") { [observer] _ in observer(.clicked(get)) }
        ]
        do {
            // Without its badge, a popup has the app's icon.
            try? badges.write(for: [get.kind])
            notification.image = badges.path(for: get.kind)
            try notifier.get().show(notification) { [observer] in
                if let error = $0 { observer(.closed(error.failure)) }
            }
        } catch {
            observer(.closed(error))
        }
    }

    package func revise(_ popup: Popup) {}
    package func withdraw(id: UInt64) { expire() }

    private func expire() {
        guard !hasExpired else { return }
        hasExpired = true
        MainLoop.post { [observer] in observer(.expired) }
    }

    private func findServer() {
        do {
            let candidate = try Notifier(bus: Bus.session()) { [observer] in
                if case .closed = $0 { observer(.closed(nil)) }
            }
            candidate.probe { [self] in
                notifier =
                    $0 == nil ? .success(candidate) : .failure(Failure(.noPopupServer))
            }
        } catch {
            notifier = .failure(Failure(.noSession))
        }
    }

    /// Codes change at multiples of the period, so the period is chosen to put one a few seconds from now.
    private static func luckyAccounts(named name: String, table: GetTable, leadSeconds: Int) throws(Failure)
        -> (
            time: Int, accounts: [Account]
        )
    {
        let soon = WallClock.now + leadSeconds
        let boundaries = (20...90).map { (time: (soon + $0 - 1) / $0 * $0, period: $0) }
        let (time, period) = boundaries.min { $0 < $1 } ?? boundaries[0]
        let credentials =
            if table.count == 0, let coincidence = table.moments.randomElement()?.coincidence {
                try Credential.lucky(at: time, period: period, for: coincidence, in: .system())
            } else {
                [try Credential.lucky(at: time, period: period, in: table)]
            }
        // On a slow machine, the search for a key can outlast the moment that it was for.
        guard WallClock.now < time else {
            return try luckyAccounts(named: name, table: table, leadSeconds: 2 * leadSeconds)
        }
        return (
            time,
            credentials.map {
                Account(
                    credential: $0, issuer: "Demo", name: name)
            }
        )
    }
}
