import Accounts
import Announcing
import Arguments
import Config
import Context
import Gets
import Icons
import Platform
import Support
import Terminal

enum Demo {
    private static let kind = Option(
        "kind", letter: "k", value: "NAME", .kind, "a kind, type or tier to show (ultra-rare)")

    static let command = Command(
        "demo", "see a GET right now",
        details: """
            Finds a throw-away key whose code is a GET in a few seconds, and sends it down the daemon's own path. It
            needs no keyring and stores nothing, and without a desktop it only prints.
            """,
        options: [kind], examples: ["checkem demo", "checkem demo --kind pi"], action: run)

    @MainActor
    private static func run(_ invocation: Invocation, _ context: Context) throws {
        var config = Config()
        let kinds = try config.catalogue.kinds(named: invocation.value(kind) ?? Tier.ultraRare.rawValue)
        config.switches = Dictionary(uniqueKeysWithValues: kinds.map { ($0.name, true) })
        config.notify.headsUp = 0
        let accounts = try luckyAccounts(table: GetTable(kinds), leadSeconds: 3)

        let presenter = DemoPresenter(badges: BadgeFiles(context.locations))
        let announcer = try Announcer(presenter: presenter)
        announcer.send(.configLoaded(config))
        announcer.send(.keyringRead(accounts))
        MainLoop.run { presenter.isOver || announcer.failure != nil }
        if let failure = announcer.failure ?? presenter.failure { throw failure }
    }

    /// Codes change at multiples of the period, so the period is chosen to put one a few seconds from now.
    private static func luckyAccounts(table: GetTable, leadSeconds: Int) throws(Failure) -> [Account] {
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
            return try luckyAccounts(table: table, leadSeconds: 2 * leadSeconds)
        }
        Console.note(
            "Found a key with a GET at \(LocalCalendar.system().format(time, "%H:%M:%S")). Wait for it…")
        return credentials.map { Account(credential: $0, issuer: "Demo", name: "throw-away key") }
    }
}
