import Config
import Gets
import OTP
import Platform
import Search
import Support
import Terminal
import Vault
import Workflows

/// Stores new accounts, and tells of each what its site and its owner want to know next.
enum Enrolment {
    @MainActor
    static func store(_ accounts: [Account]) throws {
        let vault = Vault(.interactive)
        let config = ConfigFile().loadOrDefaults()
        let table = GetTable(config.enabledKinds)
        var added = false
        var failed = false
        for (account, result) in zip(accounts, try vault.addShowingProgress(accounts)) {
            switch result {
            case .added(let stored):
                added = true
                try welcome(stored, table: table)
            case .duplicate(let twin): try Console.print("Already there, as \(twin.title); nothing was added")
            case .failed(let failure):
                failed = true
                Console.report(failure.at("cannot add \(account.title)"))
            }
        }
        if added {
            let all = try vault.accounts().reported()
            let load = PopupLoad.phrase(perDay: config.popupsPerDay(for: all, table: table))
            try Console.print("With \(all.count.counted("account")), expect \(load)")
            try PopupLoad.offerLimit(for: all, config: config)
        }
        if failed { throw AlreadyReported() }
    }

    private static func welcome(_ account: Account, table: GetTable) throws {
        let now = WallClock.now
        try Console.print(styled: "Added " + Styled(account.title, .bold))
        let validity =
            account.credential.scheme == .hotp
            ? "\"checkem code\" gives it once more, and then moves on"
            : "good for \(spoken(seconds: Double(account.credential.window(at: now).upperBound - now)))"
        try Console.print(
            styled: "  Code to confirm it with: " + Styled(try account.code(at: now), .bold)
                + " (\(validity))")
        let query = SearchRequest(accounts: [account], table: table, from: now)
        guard let first = try WorkerPool.foreground(kernel: .chosen()).first(1, of: query).first else {
            return
        }
        let due =
            first.time <= now
            ? "right now!"
            : "in \(spoken(seconds: Double(first.time - now))), \(LocalCalendar.system().stamp(first.time))"
        try Console.print("  Its first GET is due \(due)")
    }
}
