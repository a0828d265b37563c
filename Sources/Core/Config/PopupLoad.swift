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
        let heard = accounts.filter { !notify.mutes($0) }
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

    /// "about 7 popups in a day at the desk".
    package var phrase: String {
        guard total > 0 else { return "no popups" }
        guard total >= 0.095 else { return "a popup in about \((1 / total).rough) days at the desk" }
        return "about \(total.rough) popup\(total.rough == "1" ? "" : "s") in a day at the desk"
    }

    /// "5 GETs, and 2 heads-ups before the rarest", if there are enough heads-ups to wonder about.
    package var parts: String? {
        guard headsUps >= 0.95 else { return nil }
        return
            "\((total - headsUps).rough) GETs, and \(headsUps.rough) heads-up\(headsUps.rough == "1" ? "" : "s") before the rarest"
    }

    /// The phrase with its parts.
    package var explained: String { phrase + (parts.map { " (\($0))" } ?? "") }
}
