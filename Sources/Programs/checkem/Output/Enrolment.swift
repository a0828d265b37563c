import Accounts
import Config
import Context
import Forecast
import Formats
import GetSearch
import Gets
import Import
import Platform
import Support
import Terminal
import Vault

/// Stores new accounts, and tells of each what its site and its owner want to know next.
enum Enrolment {
    @MainActor
    static func store(_ accounts: [Account], replacesUnasked: Bool) throws {
        let vault = Vault(.interactive)
        let rules = Rules(.loadOrDefaults())
        let additions = try Findings(ImportedAccounts(accounts)).store(
            in: vault, replacesUnasked: replacesUnasked)
        let all = additions.added.isEmpty ? [] : try vault.accounts().reported()
        for addition in additions {
            switch addition.outcome {
            case .added(let stored) where addition.replaced != nil:
                try Console.print(styled: "Replaced the key of " + Styled(stored.title, .bold))
                try tell(ofNewKey: stored)
            // Looking for twins among all accounts, for each of many, would take their square.
            case .added(let stored):
                try welcome(
                    stored, judge: rules.judge(among: accounts.count == 1 ? all : [stored], in: .system()))
            case .duplicate(let existing):
                try Console.print("Already there, as \(existing.title); nothing was added")
            case .failed(let failure): Console.report(failure.at("cannot add \(addition.offered.title)"))
            }
        }
        if !additions.added.isEmpty {
            let load = PopupLoad.phrase(perDay: rules.popupsPerDay(for: all))
            try Console.print("With \(all.count.counted("account")), expect \(load)")
            try PopupLimitOffer(accounts: all, rules: rules)?.make()
            Console.hintAtBackups()
        }
        if !additions.failures.isEmpty { throw AlreadyReported() }
    }

    static func tell(ofNewKey account: Account) throws {
        try printCode(of: account, now: WallClock.now)
        try Console.print("  The old key is among the removed: see \"checkem list --removed\"")
    }

    private static func printCode(of account: Account, now: Int) throws {
        let validity =
            account.credential.scheme == .hotp
            ? "\"checkem code\" gives it once more, and then moves on"
            : "good for \(spoken(seconds: Double(account.credential.window(at: now).upperBound - now)))"
        try Console.print(
            styled: "  Code to confirm it with: " + Styled(try account.code(at: now), .bold)
                + " (\(validity))")
    }

    private static func welcome(_ account: Account, judge: GetJudge) throws {
        let now = WallClock.now
        try Console.print(styled: "Added " + Styled(account.title, .bold))
        try printCode(of: account, now: now)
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

extension Findings {
    /// Asks about new keys under old names, and shows its progress.
    @MainActor
    func store(in vault: Vault, replacesUnasked: Bool) throws -> [Addition] {
        let replacements = try Replacement.agreed(among: accounts, in: vault, withoutAsking: replacesUnasked)
        let progress = ProgressBar("Storing \(accounts.count.counted("account"))")
        defer { progress.hide() }
        return try store(in: vault, replacing: replacements) {
            progress.advance(to: Double($0) / Double(accounts.count))
        }
    }
}
