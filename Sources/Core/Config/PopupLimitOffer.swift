import Names
import Support

/// `daily-best`, to be offered once the accounts bring more popups than most people want.
package struct PopupLimitOffer: Equatable, Sendable {
    package static let best: Int = 5
    private static let bearablePerDay = 10.0

    package let load: PopupLoad

    /// Nil if they are few enough, or the user has chosen already.
    package init?(accounts: [some Findable], rules: Rules) {
        guard rules.config.notify.dailyBest == nil else { return nil }
        load = PopupLoad(rules, accounts: accounts)
        guard load.total > Self.bearablePerDay else { return nil }
    }

    /// Takes the answer. A no is written down too, so that nobody asks again.
    package static func answer(accepting: Bool, in config: inout Config) {
        config.notify.dailyBest = accepting ? best : 0
    }
}

/// One answer to the first run's question of how many popups there should be.
package struct PopupChoice: Sendable {
    package let dailyBest: Int
    /// Nil while there are no accounts to go by.
    package let load: PopupLoad?

    /// The one to suggest comes first.
    package static func all(for accounts: [some Findable], under config: Config) -> [PopupChoice] {
        [PopupLimitOffer.best, 2, 0].map { count in
            var chosen = config
            chosen.notify.dailyBest = count
            return PopupChoice(
                dailyBest: count, load: accounts.isEmpty ? nil : PopupLoad(Rules(chosen), accounts: accounts))
        }
    }

    package var label: Message {
        guard dailyBest > 0 else { return "Every GET" }
        return Message("The best {count} a day", plural: "The best {count} a day", ["count": dailyBest])
    }

    package var title: String { label.text }  // TRANSITIONAL
}
