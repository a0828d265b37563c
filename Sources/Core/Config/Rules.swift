import Gets
import OTP

/// A config, with the kinds that it turns on compiled.
package struct Rules: Sendable {
    package let config: Config
    package let table: GetTable

    package init(_ config: Config) {
        self.config = config
        table = GetTable(config.enabledKinds)
    }

    /// How many popups to expect on an average day.
    package func popupsPerDay(for accounts: [Account]) -> Double {
        let notify = config.notify
        let heard = accounts.filter { !notify.mutes($0) }
        let awake = 1 - Double(notify.quietHours?.minutes ?? 0) / Double(QuietHours.minutesPerDay)
        let unlimited = heard.getsPerDay(codes: table.count) * awake
        guard notify.dailyLimit > 0 else { return unlimited }
        let ultraRare = Set(table.kinds.filter { $0.tier == .ultraRare }.flatMap(\.codes)).count
        return max(min(unlimited, Double(notify.dailyLimit)), heard.getsPerDay(codes: ultraRare) * awake)
    }
}
