import Accounts
import Config
import Context
import Forecast
import Gets
import Import
import Support
import Terminal

extension AddReport {
    /// Tells of each account what its site and its owner want to know next.
    func welcome(in context: Context) throws {
        let rules = Rules(context.config())
        for addition in additions {
            switch addition.outcome {
            case .added(let stored) where addition.replaced != nil:
                try Console.print(styled: "Replaced the key of " + Styled(stored.title, .bold))
                try stored.printNewKey(now: context.now)
            case .added(let stored):
                // Looking for twins among all accounts, for each of many, would take their square.
                try stored.printWelcome(
                    judge: rules.judge(among: additions.count == 1 ? accounts : [stored], in: .system()),
                    now: context.now)
            case .duplicate(let existing):
                try Console.print("Already there, as \(existing.title); nothing was added")
            case .failed(let failure): Console.report(failure.at("cannot add \(addition.offered.title)"))
            }
        }
        guard !accounts.isEmpty else { return }
        try Console.print(
            "With \(accounts.count.counted("account")), expect \(PopupLoad(rules, accounts: accounts).explained)"
        )
    }
}

extension Account {
    func printNewKey(now: Int) throws {
        try printCode(now: now)
        try Console.print("  The old key is among the removed: see \"checkem list --removed\"")
    }

    private func printCode(now: Int) throws {
        let validity =
            credential.scheme == .hotp
            ? "\"checkem code\" gives it once more, and then moves on"
            : "good for \(spoken(seconds: Double(credential.window(at: now).upperBound - now)))"
        try Console.print(
            styled: "  Code to confirm it with: " + Styled(try code(at: now), .bold) + " (\(validity))")
    }

    fileprivate func printWelcome(judge: GetJudge, now: Int) throws {
        try Console.print(styled: "Added " + Styled(title, .bold))
        try printCode(now: now)
        guard
            let first = try NextGet.find(
                judge, of: [self], now: now, mustBeComing: false, using: .foreground(kernel: .chosen()))
        else { return }
        try Console.print(
            "  Its first GET is due \(LocalCalendar.system().spokenDay(of: first.time, now: now))")
    }
}
