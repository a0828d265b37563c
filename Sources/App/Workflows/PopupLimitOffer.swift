import Config
import OTP

/// A limit to suggest, once the accounts bring more popups than most people want.
package struct PopupLimitOffer: Sendable {
    package static let limit: Int = 10

    package let popupsPerDay: Double

    /// Nil if they are few enough, or the user has chosen a limit already.
    package init?(accounts: [Account], rules: Rules) {
        popupsPerDay = rules.popupsPerDay(for: accounts)
        guard popupsPerDay > Double(Self.limit), rules.config.notify.dailyLimit == 0 else { return nil }
    }

    package func edits(to config: Config) -> [ConfigEdit] {
        var limited = config.notify
        limited.dailyLimit = Self.limit
        return ConfigEdit.changing(config.notify, to: limited)
    }
}
