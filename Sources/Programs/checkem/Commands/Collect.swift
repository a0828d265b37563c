import Arguments
import Gets
import Platform
import Support
import Terminal
import Vault
import Workflows

enum Collect {
    static let command = Command(
        "collect", "collect whatever GET is live right now",
        details: "For a key binding, or a notification server whose popups cannot be clicked.",
        examples: ["checkem collect"]
    ) { _ in
        let vault = Vault(.interactive)
        let accounts = try vault.accounts().reported()
        let now = WallClock.now
        let table = GetTable(ConfigFile().loadOrDefaults().enabledKinds)
        let live = try accounts.compactMap { try table.get(of: $0, at: now) }
        guard !live.isEmpty else {
            throw Failure("no GET is live right now", hint: "\"checkem next\" says when one comes")
        }
        let new = try vault.collect(live.map(Catch.init))
        for get in live {
            let verdict = new.contains(Catch(get)) ? "collected" : "already in your collection"
            try Console.print(
                styled: get.kind.styledTitle + " " + Styled(get.code, .bold)
                    + " from \(get.account.title): \(verdict)")
        }
    }
}
