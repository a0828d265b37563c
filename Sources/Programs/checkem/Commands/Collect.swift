import Arguments
import Codes
import Config
import Platform
import Support
import Terminal
import Vault

enum Collect {
    static let command = Command(
        "collect", "collect whatever GET is live right now",
        details: "For a key binding, or a notification server whose popups cannot be clicked.",
        examples: ["checkem collect"]
    ) { _, context in
        let accounts = try context.accounts()
        let now = context.now
        let live = try context.vault.collect(
            Rules(context.config()).judge(among: accounts, in: .system()).liveGets(at: now), now: now)
        guard !live.isEmpty else {
            throw Failure("no GET is live right now", hint: "\"checkem next\" says when one comes")
        }
        guard !Console.logsResults else { return }
        for collected in live {
            let get = collected.get
            let verdict = collected.reward.map { "collected. \($0.headline)" } ?? "already in your collection"
            try Console.print(
                styled: get.kind.styledTitle + " " + Styled(get.code, .bold)
                    + " from \(get.account.title): \(verdict)")
        }
    }
}
