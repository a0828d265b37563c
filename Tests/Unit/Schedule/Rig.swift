import Accounts
import Gets
import Schedule
import Support

/// A planner with simulated clocks, search and notification server.
struct Rig {
    enum Server {
        case listening, absent, frozen
        /// The server recovers from each of these states without any signal.
        case failing, droppingCalls, refusingPopups
    }

    /// Every code of interest that an account shows, beginning in a range of time.
    typealias Codes = (Account, Range<Int>) -> [(time: Int, code: String)]

    /// The code that is taken for twins.
    static let twinCode = "482913"

    private(set) var planner: Planner
    private(set) var now: ClockReading
    private(set) var alarm: Int?
    private(set) var searches: [(request: SearchRequest, generation: Int)] = []
    private(set) var onScreen: [UInt64: Popup] = [:]
    var shown: [(time: Int, popup: Popup)] = []
    /// How many of the next popups the server refuses.
    var refusals = 0
    var holdsSearches = false
    private(set) var server = Server.listening
    private var isProbed = false
    private(set) var savedShownPopups = ""
    private(set) var savedTally = ""
    private(set) var probes = 0
    private(set) var missed: [MissedGet] = []
    private let codes: Codes
    private let capacity: Int

    init(
        time: Int, calendar: LocalCalendar = LocalCalendar { _ in 0 }, capacity: Int = Limits.horizonGets,
        codes: @escaping Codes
    ) {
        now = ClockReading(time: time, uptime: 0)
        planner = Planner(calendar: calendar, now: now, capacity: capacity)
        self.capacity = capacity
        self.codes = codes
    }

    /// Handles the event, and all that follows from it at this instant.
    mutating func send(_ event: Planner.Event) {
        var events = [event]
        while !events.isEmpty {
            for effect in planner.handle(events.removeFirst(), at: now) { events += perform(effect) }
            if events.isEmpty && isProbed && server != .frozen {
                isProbed = false
                switch server {
                case .listening, .refusingPopups: events = [.serverAnswered]
                case .absent, .failing: events = [.serverMissing]
                case .frozen, .droppingCalls: break
                }
            }
        }
    }

    /// Stays awake until `time`, waking the planner only when it asked to be.
    mutating func run(until time: Int) {
        while let alarm, alarm <= time {
            precondition(alarm > now.time, "the alarm is set for the past, so the daemon would spin")
            pass(alarm - now.time)
            send(.woke)
        }
        pass(time - now.time)
    }

    mutating func sleep(_ seconds: Int) {
        now = ClockReading(time: now.time + seconds, uptime: now.uptime + seconds, slept: now.slept + seconds)
        send(.woke)
    }

    mutating func setClock(to time: Int) {
        now = ClockReading(time: time, uptime: now.uptime, slept: now.slept)
        send(.woke)
    }

    mutating func setServer(_ state: Server) {
        let old = server
        server = state
        if state == .absent { dismiss { _ in true } }
        if old == .absent && state != .absent { send(.serverAppeared) } else if old == .frozen { send(.woke) }
    }

    mutating func dismiss(where isDismissed: (Popup) -> Bool) {
        for (id, popup) in onScreen where isDismissed(popup) {
            onScreen[id] = nil
            send(.popupClosed(id: id))
        }
    }

    /// Restarts the planner as a new login does, which also empties the runtime folder.
    mutating func logInAgain() {
        savedShownPopups = ""
        restart()
    }

    /// Restarts the planner as after `kill -9`: only the saved records survive.
    mutating func restart(calendar: LocalCalendar = LocalCalendar { _ in 0 }) {
        planner = Planner(
            calendar: calendar, shownPopups: ShownPopups(text: savedShownPopups, restartingAt: now),
            tally: DailyTally(text: savedTally), now: now,
            capacity: capacity)
        alarm = nil
        isProbed = false
        onScreen = [:]
    }

    /// Answers a search in two batches, cut in the middle of a day.
    func results(of request: SearchRequest, generation: Int) -> [Planner.Event] {
        let gets = request.accounts.flatMap { account in
            codes(
                account,
                account.credential.window(at: request.times.lowerBound).lowerBound..<request.times.upperBound
            )
            .compactMap { time, code in
                request.table.kind(of: code, being: code == Self.twinCode ? .twins : nil).map {
                    Get(account: account, time: time, code: code, kind: $0)
                }
            }
        }.sorted { $0.time < $1.time }
        let middle = request.times.lowerBound + request.times.count / 3
        return [
            Batch(gets: gets.filter { $0.time < middle }, searchedUntil: middle),
            Batch(gets: gets.filter { $0.time >= middle }, searchedUntil: request.times.upperBound),
        ].map { .found($0, generation: generation) }
    }

    private mutating func pass(_ seconds: Int) {
        now = ClockReading(time: now.time + seconds, uptime: now.uptime + seconds, slept: now.slept)
    }

    private mutating func perform(_ effect: Planner.Effect) -> [Planner.Event] {
        switch effect {
        case .search(let request, let generation):
            guard holdsSearches else { return results(of: request, generation: generation) }
            searches.append((request, generation))
        case .cancelSearch: break
        case .keepMissed(let gets): missed += gets
        case .setAlarm(let time): alarm = time
        case .probeServer:
            isProbed = true
            probes += 1
        case .extend(.shownPopups, let lines): savedShownPopups += lines
        case .extend(.tally, let lines): savedTally += lines
        case .rewrite(.shownPopups, let text): savedShownPopups = text
        case .rewrite(.tally, let text): savedTally = text
        case .show(let popup) where server == .refusingPopups: return [.serverRefused(popup)]
        case .show(let popup) where refusals > 0:
            refusals -= 1
            return [.serverRefused(popup)]
        case .show(let popup):
            shown.append((now.time, popup))
            onScreen[popup.id] = popup
        case .revise(let popup): if onScreen[popup.id] != nil { onScreen[popup.id] = popup }
        case .withdraw(let id): onScreen[id] = nil
        }
        return []
    }
}
