import Gets
import Glibc
import Names
import Support

/// How many popups a day at the desk brings.
package struct PopupLoad: Equatable, Sendable {
    private static let deskHours = 8.0

    package let total: Double
    /// The part of `total` that warns of a GET. `daily-best` does not count these.
    package let headsUps: Double

    package init(total: Double = 0, headsUps: Double = 0) {
        self.total = total
        self.headsUps = headsUps
    }

    package init(_ rules: Rules, accounts: [some Findable]) {
        let notify = rules.config.notify
        let heard = accounts.filter { notify.popups && !notify.mutes($0) }
        let hours = min(Self.deskHours, 24 * (1 - notify.quietHours.share))
        func perHour(where isCounted: (Kind) -> Bool) -> Double {
            heard.getsPerDay(of: rules.table.kinds.filter(isCounted), among: accounts) / 24
        }
        let all = perHour { _ in true }
        let warned = perHour(where: notify.givesHeadsUp)
        guard let cap = notify.cap, all > 0 else {
            self.init(total: (all + warned) * hours, headsUps: warned * hours)
            return
        }
        // An hour has one best GET if it has any, and that is usually of the rarest tier in it.
        let gets = min(Double(cap), -expm1(-all) * hours)
        let headsUps = gets * expm1(-warned) / expm1(-all)
        self.init(total: gets + headsUps, headsUps: headsUps)
    }

    /// The load in words: "about 7 popups in a day at the desk".
    package var estimate: Message {
        guard total > 0 else { return "no popups" }
        guard total >= 0.095 else {
            return Message(
                "a popup in about {count} day at the desk",
                plural: "a popup in about {count} days at the desk",
                ["count": Int(min(1 / total, 1e15).rounded())])
        }
        return Message(
            "about {popups} popup in a day at the desk", plural: "about {popups} popups in a day at the desk",
            ["popups": total.roughCount, "count": total.pluralCount])
    }

    /// The estimate, split into GETs and heads-ups if there are enough heads-ups to wonder about.
    package var detailedEstimate: Message {
        guard headsUps >= 0.95 else { return estimate }
        return Message(
            "{estimate} ({gets} GETs, and {warnings} heads-up before the rarest)",
            plural: "{estimate} ({gets} GETs, and {warnings} heads-ups before the rarest)",
            [
                "estimate": estimate, "gets": (total - headsUps).roughCount, "warnings": headsUps.roughCount,
                "count": headsUps.pluralCount,
            ])
    }

}

extension Double {
    /// Nobody expects 7.2 popups, so only what is less than one keeps its fraction.
    fileprivate var roughCount: Message.Value { .rough(self < 1 ? self : rounded()) }

    /// The whole number that chooses the plural for `roughCount`. A fraction such as 0.5 takes the plural.
    fileprivate var pluralCount: Int { (0.95..<1.5).contains(self) ? 1 : max(2, Int(rounded())) }
}
