import Access
import Arguments
import Config
import Context
import Gets
import OpenVault
import Platform
import Support
import Terminal
import Wording

enum Collect {
    private static let missed = Option("missed", "claim the GETs that expired uncaught in the last 24 hours")

    static let command = Command(
        "collect", "collect whatever GET is live right now",
        details: "For a key binding, or a notification server whose popups cannot be clicked.",
        options: [missed], examples: ["checkem collect", "checkem collect --missed"]
    ) { invocation, context in
        guard !invocation.has(missed) else { return try claim(in: context) }
        let (live, rewards) = try context.run {
            let live = try $0.open().liveGets(under: Rules($0.config()))
            return (live, try $0.collect(live))
        }
        guard !live.isEmpty else {
            throw Failure("no GET is live right now", hint: "\"checkem next\" says when one comes")
        }
        guard !Console.logsResults else { return }
        for (live, reward) in zip(live, rewards) {
            guard let get = live.shown else {
                try Console.print(reward == nil ? "A GET: already in your collection" : "A GET: collected")
                continue
            }
            let verdict = reward.map { "collected. \($0.title.text)" } ?? "already in your collection"
            try Console.print(
                styled: get.kind.styledTitle + " " + Styled(get.code, .bold)
                    + " from \(get.accountTitle): \(verdict)")
        }
    }

    @MainActor
    private static func claim(in context: Context) throws {
        let (rewards, isShown) = try context.run {
            (try $0.claimMissed(), try $0.open(quietly: true).allows(.code))
        }
        guard !rewards.isEmpty else { return try Console.print("No GET is waiting") }
        try Console.print(rewards.tally.text)
        guard isShown, !Console.logsResults else { return }
        for reward in rewards {
            try Console.print(styled: "  " + Styled(reward.title.text, reward.kind.tier.colour))
        }
    }
}
