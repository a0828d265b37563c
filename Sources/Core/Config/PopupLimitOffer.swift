import Accounts

/// `daily-best`, to be offered once the accounts bring more popups than most people want.
package struct PopupLimitOffer: Equatable, Sendable {
    package static let best: Int = 5
    private static let bearablePerDay = 10.0

    package let load: PopupLoad

    /// Nil if they are few enough, or the user has chosen already.
    package init?(accounts: [Account], rules: Rules) {
        guard rules.config.notify.dailyBest == nil else { return nil }
        load = PopupLoad(rules, accounts: accounts)
        guard load.total > Self.bearablePerDay else { return nil }
    }

    /// Takes the answer. A no is written down too, so that nobody asks again.
    package static func answer(accepting: Bool, in config: inout Config) {
        config.notify.dailyBest = accepting ? best : 0
    }
}
