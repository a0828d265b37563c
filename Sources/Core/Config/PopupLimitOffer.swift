import Names
import Support

/// An offer to set `daily-best`, made once the accounts bring more popups than most people want.
package struct PopupLimitOffer: Equatable, Sendable {
    package static let best: Int = 5
    private static let bearablePerDay = 10.0

    package let load: PopupLoad

    /// Fails if the popups are few enough, or the user has already chosen.
    package init?(accounts: [some Findable], rules: Rules) {
        guard rules.config.notify.dailyBest == nil else { return nil }
        load = PopupLoad(rules, accounts: accounts)
        guard load.total > Self.bearablePerDay else { return nil }
    }

    /// Records the answer. A refusal is recorded too, so that the offer is not repeated.
    package static func answer(accepting: Bool, in config: inout Config) {
        config.notify.dailyBest = accepting ? best : 0
    }
}

/// One answer to the first run's question of how many popups there should be.
package struct PopupChoice: Sendable {
    /// Nil is no popups at all.
    private let dailyBest: Int?
    /// The popups to expect with this choice, or nil if there are no accounts yet.
    package private(set) var load: PopupLoad?

    /// Returns the choices, the suggested one first.
    package static func all(for accounts: [some Findable], under config: Config) -> [PopupChoice] {
        [PopupLimitOffer.best, 2, 0, nil].map { count in
            var choice = PopupChoice(dailyBest: count)
            var chosen = config
            choice.apply(to: &chosen.notify)
            if !accounts.isEmpty && count != nil {
                choice.load = PopupLoad(Rules(chosen), accounts: accounts)
            }
            return choice
        }
    }

    package var label: Message {
        guard let dailyBest else { return "None" }
        guard dailyBest > 0 else { return "Every GET" }
        return Message("The best {count} a day", plural: "The best {count} a day", ["count": dailyBest])
    }

    package func isInEffect(in notify: Notify) -> Bool {
        notify.popups ? dailyBest != nil && dailyBest == notify.dailyBest : dailyBest == nil
    }

    package func apply(to notify: inout Notify) {
        notify.popups = dailyBest != nil
        notify.dailyBest = dailyBest ?? notify.dailyBest
    }
}
