import Accounts
import Config
import GetSearch
import Gets
import Schedule
import Support

/// Tells whether a GET will pop up, by the same sieve as the daemon's.
package struct PopupForecast {
    package enum Silence: String, Sendable {
        case off, muted, paused
        case quietHours = "quiet-hours"
        case dailyLimit = "daily-limit"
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
    /// One day's winners under each cap.
    private var judged: (day: Int, winners: [(cap: Silence, gets: Set<Instant>)])?

    package init(
        rules: Rules, accounts: [Account], caught: CaughtCodes, pause: Range<Int>?, calendar: LocalCalendar,
        pool: WorkerPool
    ) {
        notify = rules.config.notify
        judge = rules.judge(among: accounts, in: calendar)
        self.caught = caught
        self.pause = pause
        self.pool = pool
    }

    /// Why it will not, or nil if it will. Asking in time order searches each day once.
    package mutating func silence(of get: Get) throws -> Silence? {
        guard judge.table.kind(of: get.code, being: get.kind.coincidence) != nil else { return .off }
        if notify.mutes(get.account) { return .muted }
        if notify.quietHours.contains(get.time, in: judge.calendar) { return .quietHours }
        if pause?.contains(get.expiry - 1) == true { return .paused }
        guard !caps.isEmpty else { return nil }
        let day = judge.calendar.day(of: get.time)
        if judged?.day != day { judged = (day, try winners(on: day)) }
        return judged?.winners.first { !$0.gets.contains(Instant(time: get.time, account: get.account.id)) }?
            .cap
    }

    /// Each cap that is set, with the settings under which it alone applies.
    private var caps: [(cap: Silence, alone: Notify)] {
        var withoutBest = notify
        withoutBest.dailyBest = nil
        var withoutLimit = notify
        withoutLimit.dailyLimit = 0
        return (notify.dailyLimit > 0 ? [(.dailyLimit, withoutBest)] : [])
            + (notify.dailyBest ?? 0 > 0 ? [(.dailyBest, withoutLimit)] : [])
    }

    private func winners(on day: Int) throws -> [(cap: Silence, gets: Set<Instant>)] {
        let calendar = judge.calendar
        var sieves = caps.map { Sieve(notify: $0.alone, calendar: calendar, caught: caught) }
        var winners = caps.map { (cap: $0.cap, gets: Set<Instant>()) }
        let heard = judge.accounts.filter { !notify.mutes($0) }
        try pool.run(
            SearchRequest(
                judge, of: heard, times: calendar.start(ofDay: day)..<calendar.start(ofDay: day + 1))
        ) { batch in
            for index in sieves.indices {
                winners[index].gets.formUnion(
                    sieves[index].pass(batch).map { Instant(time: $0.time, account: $0.account.id) })
            }
            return true
        }
        return winners
    }
}
