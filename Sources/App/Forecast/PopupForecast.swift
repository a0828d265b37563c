import Accounts
import Config
import GetSearch
import Gets
import Schedule
import Support

/// Tells whether a GET will pop up, by the same filter as the daemon's.
package struct PopupForecast {
    package enum Silence: String, Sendable {
        case off, muted, paused
        case quietHours = "quiet-hours"
        case dailyBest = "daily-best"
    }

    private struct Instant: Hashable {
        let time: Int
        let account: String
    }

    private let notify: Notify
    private let judge: GetJudge
    private let caught: CaughtCodes
    private let pause: Range<Int>?
    private let pool: WorkerPool
    /// One day's candidates under `daily-best`.
    private var judged: (day: Int, winners: Set<Instant>)?

    init(
        rules: Rules, accounts: [Account], caught: CaughtCodes, pause: Range<Int>?, calendar: LocalCalendar,
        pool: WorkerPool
    ) {
        notify = rules.config.notify
        judge = rules.judge(among: accounts, in: calendar)
        self.caught = caught
        self.pause = pause
        self.pool = pool
    }

    /// Returns why a GET will not pop up, or nil if it will. Ask in time order, so that each day is searched once.
    mutating func silence(of get: Get) throws -> Silence? {
        guard notify.popups, judge.table.kind(of: get.code, being: get.kind.coincidence) != nil else {
            return .off
        }
        if notify.mutes(get.account) { return .muted }
        if notify.quietHours.contains(get.time, in: judge.calendar) { return .quietHours }
        if pause?.contains(get.expiry - 1) == true { return .paused }
        guard notify.cap != nil else { return nil }
        let day = judge.calendar.day(of: get.time)
        if judged?.day != day { judged = (day, try winners(on: day)) }
        return judged?.winners.contains(Instant(time: get.time, account: get.account.id)) == true
            ? nil : .dailyBest
    }

    private func winners(on day: Int) throws -> Set<Instant> {
        let calendar = judge.calendar
        var filter = PopupFilter(notify: notify, judge: judge, caught: caught)
        var winners: Set<Instant> = []
        let heard = judge.accounts.filter { !notify.mutes($0) }
        try pool.run(
            SearchRequest(
                judge, of: heard,
                times: calendar.start(ofDay: day) - filter.margin..<calendar.start(ofDay: day + 1)
                    + filter.margin)
        ) { batch in
            winners.formUnion(filter.pass(batch).map { Instant(time: $0.time, account: $0.account.id) })
            return true
        }
        return winners
    }
}
