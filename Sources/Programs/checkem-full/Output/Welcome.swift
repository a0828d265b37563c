import Config
import Context
import Forecast
import Import
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

extension AddReport {
    /// Tells of each account what its site and its owner want to know next.
    @MainActor
    func welcome(in context: Context) throws {
        let rules = Rules(context.config())
        let vault = added.isEmpty ? nil : try context.run { try $0.open(quietly: true) }
        for entry in entries {
            switch entry.outcome {
            case .replaced(let stored):
                try Console.print(styled: "Replaced the key of " + Styled(stored.title, .bold))
                try vault.map(stored.printNewKey)
            case .added(let stored): if let vault { try stored.printWelcome(from: vault, under: rules) }
            case .duplicate(let existing, _):
                try Console.print("Already there, as \(existing.title); nothing was added")
            case .failed(let failure): Console.report(failure.at("cannot add \(entry.offered.title)"))
            }
        }
        guard let accounts = vault?.accounts else { return }
        try Console.print(
            "With \(accounts.count.counted("account")), expect \(PopupLoad(rules, accounts: accounts).detailedEstimate.text)"
        )
    }
}

extension AccountInfo {
    func printNewKey(from vault: OpenVault) throws {
        try printCode(from: vault)
        try Console.print("  The old key is among the removed: see \"checkem list --removed\"")
    }

    private func printCode(from vault: OpenVault) throws {
        let now = vault.now
        guard let code = try vault.code(of: self, at: now) else {
            return try Console.print("  \"checkem code \(id.printable)\" gives the code to confirm it with")
        }
        let validity =
            scheme == .hotp
            ? "\"checkem code\" gives it once more, and then moves on"
            : "good for \(spoken(seconds: Double(window(at: now).upperBound - now)))"
        try Console.print(styled: "  Code to confirm it with: " + Styled(code, .bold) + " (\(validity))")
    }

    fileprivate func printWelcome(from vault: OpenVault, under rules: Rules) throws {
        try Console.print(styled: "Added " + Styled(title, .bold))
        try printCode(from: vault)
        guard let day = try vault.dayOfFirstGet(of: self, under: rules) else { return }
        try Console.print(
            "  Its first GET is due \(LocalCalendar.system().relativeDay(of: day, now: vault.now).text)")
    }
}
