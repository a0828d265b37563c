import Accounts
import Config
import Gets
import Support
import TimerWheel

/// The coming GETs under one config and one set of accounts. It lives in memory only, and is thrown away
/// whole when either changes.
struct Horizon {
    enum Cue {
        case headsUp(Get, due: Int)
        case get(Get)
        /// An ultra-rare GET that gets no popup, since a better one is near.
        case beaten(Get)
    }

    private let accounts: [Account]
    private let judge: GetJudge
    private let config: Config
    private let calendar: LocalCalendar
    private let capacity: Int

    private var wheel: TimerWheel<Cue>
    private let freshFilter: PopupFilter
    private var filter: PopupFilter
    /// Where the first search starts, so as to find every GET that is wanted and still live.
    private let firstTime: Int
    /// The time before which every GET has been scheduled. It is nil until the first search ends.
    private(set) var knownUntil: Int?
    private var searchEnd: Int?
    private(set) var count = 0

    /// Starts an empty horizon. GETs that began at `since` or later are reported even if they are over.
    init(
        accounts: [Account], rules: Rules, caught: CaughtCodes, calendar: LocalCalendar, capacity: Int,
        since: Int, now: Int
    ) {
        self.accounts = accounts.filter { !rules.config.notify.mutes($0) }
        judge = rules.judge(among: accounts, in: calendar)
        config = rules.config
        self.calendar = calendar
        self.capacity = capacity
        wheel = TimerWheel(now: UInt64(now))
        freshFilter = PopupFilter(notify: config.notify, judge: judge, caught: caught)
        filter = freshFilter
        // A code that is live now began earlier, and is judged among the GETs of that time.
        let longestPeriod = min(accounts.map(\.credential.period).max() ?? 1, LocalCalendar.secondsPerDay)
        firstTime = min(since, now - longestPeriod + 1)
    }

    var isSearching: Bool { searchEnd != nil }

    var nextCue: Int? { wheel.nextDeadline.map(Int.init) }

    /// The GETs that are still to come, without their codes. The beaten ones are last.
    var lockedGets: [LockedGet] {
        var rest = wheel
        let gets: [LockedGet] = rest.advance(to: UInt64(Limits.times.upperBound)).compactMap {
            switch $0 {
            case .get(let get): LockedGet(KeylessGet(get))
            case .beaten(let get): LockedGet(KeylessGet(get), isBeaten: true)
            case .headsUp: nil
            }
        }
        return gets.filter { !$0.isBeaten } + gets.filter(\.isBeaten)
    }

    /// The next cue, or midnight, when the horizon rolls on.
    func nextDeadline(after now: Int) -> Int {
        min(nextCue ?? .max, calendar.start(ofDay: calendar.day(of: now) + 1))
    }

    /// The search to start, if days are missing and there is room for them.
    mutating func nextRequest(now: Int) -> SearchRequest? {
        guard !isSearching, count <= capacity / 2 else { return nil }
        let start = knownUntil ?? firstTime
        let end = calendar.start(ofDay: calendar.day(of: now) + config.horizonDays)
        guard start < end else { return nil }
        filter = freshFilter
        searchEnd = end
        return SearchRequest(judge, of: accounts, times: start - filter.margin..<end + filter.margin)
    }

    /// Schedules a batch, and returns the GETs in it that are already over. The search ends with its
    /// last batch, or when the horizon is full.
    mutating func take(_ batch: Batch, now: Int) -> [Get] {
        let new = filter.verdicts(on: batch).filter { $0.get.time >= knownUntil ?? .min }
        var over: [Get] = []
        var previousTime: Int?
        for verdict in new {
            let get = verdict.get
            // Stop only between two instants, so that the next search can start exactly there.
            let beginsComingInstant = get.time != previousTime && get.time > now
            if beginsComingInstant && !hasRoomForAnInstant {
                endSearch(at: get.time)
                return over
            }
            previousTime = get.time
            if get.expiry <= now { over.append(get) } else { schedule(verdict) }
        }
        if let searchEnd, batch.searchedUntil == searchEnd + filter.margin { endSearch(at: searchEnd) }
        return over
    }

    /// Whether one more instant fits, even if every account has a GET at it.
    private var hasRoomForAnInstant: Bool { count + accounts.count <= capacity }

    private mutating func endSearch(at time: Int) {
        knownUntil = time
        searchEnd = nil
    }

    mutating func due(at now: Int) -> [Cue] {
        wheel.advance(to: UInt64(now)).filter { cue in
            switch cue {
            case .headsUp(let get, _): return now < get.time
            case .get(let get), .beaten(let get):
                count -= 1
                return now < get.expiry
            }
        }
    }

    private mutating func schedule(_ verdict: PopupFilter.Verdict) {
        let get = verdict.get
        count += 1
        guard !verdict.isBeaten else { return wheel.insert(.beaten(get), at: UInt64(get.time)) }
        wheel.insert(.get(get), at: UInt64(get.time))
        let warning = max(0, get.time - config.notify.headsUp)
        if warning < get.time && config.notify.givesHeadsUp(for: get.kind) && !filter.isQuiet(at: warning) {
            wheel.insert(.headsUp(get, due: warning), at: UInt64(warning))
        }
    }
}
