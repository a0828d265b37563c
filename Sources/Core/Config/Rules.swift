import Accounts
import Gets
import Support

/// A config, with the kinds that it turns on compiled.
package struct Rules: Sendable {
    package let config: Config
    package let table: GetTable

    package init(_ config: Config) {
        self.config = config
        table = GetTable(config.enabledKinds)
    }

    package func judge(among accounts: [Account], in calendar: LocalCalendar) -> GetJudge {
        GetJudge(table: table, accounts: accounts, calendar: calendar)
    }

    /// How many popups to expect on an average day, heads-ups included.
    package func popupsPerDay(for accounts: [Account]) -> Double {
        let notify = config.notify
        let heard = accounts.filter { !notify.mutes($0) }
        let awake = 1 - notify.quietHours.share
        func perDay(where isCounted: (Kind) -> Bool) -> Double {
            heard.getsPerDay(of: table.kinds.filter(isCounted), among: accounts) * awake
        }

        var gets = perDay { _ in true }
        if let best = notify.dailyBest, best > 0 { gets = min(gets, Double(best)) }
        // The cap keeps the rarer tiers first, and those are the ones that get heads-ups.
        let rareEnough = perDay { $0.tier <= notify.headsUpFrom }
        guard rareEnough > 0 else { return gets }
        return gets + min(gets, rareEnough) * perDay(where: notify.givesHeadsUp) / rareEnough
    }
}
