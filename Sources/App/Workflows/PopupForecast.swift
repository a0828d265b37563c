import Config
import Gets
import OTP
import Schedule
import Search
import Support

/// Tells whether a GET will pop up, by the same sieve as the daemon's.
package struct PopupForecast {
    package enum Silence: String, Sendable {
        case off, muted
        case quietHours = "quiet-hours"
        case dailyLimit = "daily-limit"
    }

    private let notify: Notify
    private let table: GetTable
    private let heard: [Account]
    private let calendar: LocalCalendar
    private let pool: WorkerPool
    private var judged: (day: Int, winners: [Int: [String]])?

    package init(rules: Rules, accounts: [Account], calendar: LocalCalendar, pool: WorkerPool) {
        notify = rules.config.notify
        table = rules.table
        heard = accounts.filter { !rules.config.notify.mutes($0) }
        self.calendar = calendar
        self.pool = pool
    }

    /// Why it will not, or nil if it will. Asking in time order searches each day once.
    package mutating func silence(of get: Get) throws -> Silence? {
        guard let kind = table.kind(of: get.code) else { return .off }
        if notify.mutes(get.account) { return .muted }
        var sieve = Sieve(notify: notify, calendar: calendar)
        if sieve.isQuiet(at: get.time) { return .quietHours }
        guard notify.dailyLimit > 0, kind.tier != .ultraRare else { return nil }

        let day = calendar.day(of: get.time)
        if judged?.day != day {
            let times = calendar.start(ofDay: day)..<calendar.start(ofDay: day + 1)
            var winners: [Int: [String]] = [:]
            try pool.run(SearchRequest(accounts: heard, table: table, times: times)) { batch in
                for winner in sieve.pass(batch) {
                    winners[winner.time, default: []].append(winner.account.id)
                }
                return true
            }
            judged = (day, winners)
        }
        return judged?.winners[get.time]?.contains(get.account.id) == true ? nil : .dailyLimit
    }
}
