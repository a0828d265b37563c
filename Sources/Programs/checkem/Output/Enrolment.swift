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
        let rules = Rules(.loadOrDefaults())
        let additions = try vault.addShowingProgress(accounts)
        let all = additions.added.isEmpty ? [] : try vault.accounts().reported()
        for addition in additions {
            switch addition.outcome {
            // Looking for twins among all accounts, for each of many, would take their square.
            case .added(let stored):
                try welcome(
                    stored, judge: rules.judge(among: accounts.count == 1 ? all : [stored], in: .system()))
            case .duplicate(let twin): try Console.print("Already there, as \(twin.title); nothing was added")
            case .failed(let failure): Console.report(failure.at("cannot add \(addition.offered.title)"))
            }
        }
        if !additions.added.isEmpty {
            let load = PopupLoad.phrase(perDay: rules.popupsPerDay(for: all))
            try Console.print("With \(all.count.counted("account")), expect \(load)")
            try PopupLimitOffer(accounts: all, rules: rules)?.make()
        }
        if !additions.failures.isEmpty { throw AlreadyReported() }
    }

    private static func welcome(_ account: Account, judge: GetJudge) throws {
        let now = WallClock.now
        try Console.print(styled: "Added " + Styled(account.title, .bold))
        let validity =
            account.credential.scheme == .hotp
            ? "\"checkem code\" gives it once more, and then moves on"
            : "good for \(spoken(seconds: Double(account.credential.window(at: now).upperBound - now)))"
        try Console.print(
            styled: "  Code to confirm it with: " + Styled(try account.code(at: now), .bold)
                + " (\(validity))")
        let pool = WorkerPool.foreground(kernel: try .chosen())
        guard
            let first = try NextGet.find(
                judge, of: [account], now: now, mustBeComing: false, using: pool)
        else { return }
        let due =
            first.time <= now
            ? "right now!"
            : "in \(spoken(seconds: Double(first.time - now))), \(LocalCalendar.system().stamp(first.time))"
        try Console.print("  Its first GET is due \(due)")
    }
}

extension Vault {
    func addShowingProgress(_ accounts: [Account]) throws -> [Addition] {
        let progress = ProgressBar("Storing \(accounts.count.counted("account"))")
        defer { progress.hide() }
        return try add(accounts) { progress.advance(to: Double($0) / Double(accounts.count)) }
    }
}
