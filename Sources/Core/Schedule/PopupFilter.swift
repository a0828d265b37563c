import Accounts
import Config
import Gets
import Support

/// Picks the GETs that may pop up: those outside quiet hours and, with `daily-best`, the best within half an
/// hour either side. It takes batches in time order, and holds a GET back until its rivals are known.
package struct PopupFilter {
    private static let halfHour = 1800

    /// A GET that may pop up, or an ultra-rare one that has lost to a better one and can only be claimed.
    struct Verdict {
        let get: Get
        let isBeaten: Bool
    }

    /// How good a GET is. The best compares lowest.
    private struct Merit: Comparable {
        enum Novelty: Comparable { case kind, code, none }

        let novelty: Novelty
        /// How often these accounts bring its kind.
        let perDay: Double
        let time: Int
        let accountID: String

        static func < (left: Merit, right: Merit) -> Bool {
            (left.novelty, left.perDay, left.time, left.accountID) < (
                right.novelty, right.perDay, right.time, right.accountID
            )
        }
    }

    private let notify: Notify
    private let judge: GetJudge
    private let caught: CaughtCodes
    /// A cache of each kind's first catch and daily rate, by its name.
    private var facts: [String: (firstCatch: Int, perDay: Double)] = [:]
    /// The GETs of the last half hour that no later one has beaten, the best and earliest first.
    private var contenders: [(get: Get, merit: Merit, isUnbeaten: Bool)] = []
    /// The ultra-rare GETs of the last half hour, in time order.
    private var ultraRare: [Get] = []

    package init(notify: Notify, judge: GetJudge, caught: CaughtCodes) {
        self.notify = notify
        self.judge = judge
        self.caught = caught
    }

    /// How far a search must reach beyond either end of the times that are to be judged.
    package var margin: Int { notify.cap == nil ? 0 : Self.halfHour }

    func isQuiet(at time: Int) -> Bool { notify.quietHours.contains(time, in: judge.calendar) }

    /// Returns the GETs that are now known to pass, in time order.
    package mutating func pass(_ batch: Batch) -> [Get] {
        let audible = batch.gets.filter { !isQuiet(at: $0.time) }
        guard notify.cap != nil else { return audible }
        var passed: [Get] = []
        for get in audible {
            passed += takeWinners(outOfReachOf: get.time)
            let merit = merit(of: get)
            while let last = contenders.last, merit < last.merit { contenders.removeLast() }
            contenders.append((get, merit, isUnbeaten: contenders.isEmpty))
        }
        return passed + takeWinners(outOfReachOf: batch.searchedUntil)
    }

    /// Returns the GETs that pass, together with the ultra-rare ones that are now known to be beaten, in time order.
    mutating func verdicts(on batch: Batch) -> [Verdict] {
        let winners = pass(batch)
        let passed = winners.map { Verdict(get: $0, isBeaten: false) }
        guard notify.cap != nil else { return passed }
        ultraRare += batch.gets.filter { $0.kind.tier == .ultraRare && !isQuiet(at: $0.time) }
        let settled = Array(ultraRare.prefix { $0.time + Self.halfHour < batch.searchedUntil })
        ultraRare.removeFirst(settled.count)
        let beaten = settled.filter { !winners.contains($0) }.map { Verdict(get: $0, isBeaten: true) }
        return (passed + beaten).sorted { $0.get.time < $1.get.time }
    }

    private mutating func takeWinners(outOfReachOf time: Int) -> [Get] {
        let settled = Array(contenders.prefix { $0.get.time + Self.halfHour < time })
        contenders.removeFirst(settled.count)
        return settled.filter(\.isUnbeaten).map(\.get)
    }

    private mutating func merit(of get: Get) -> Merit {
        let kind =
            facts[get.kind.name] ?? (
                caught.firstTime(of: get.kind) ?? .max, judge.accounts.getsPerDay(of: [get.kind])
            )
        facts[get.kind.name] = kind
        // Ignore today's catches, so that a restart makes the same choice.
        let dayStart = judge.calendar.start(ofDay: judge.calendar.day(of: get.time))
        let novelty: Merit.Novelty =
            kind.firstCatch >= dayStart
            ? .kind : caught.lacks(get.code, of: get.kind, before: dayStart) ? .code : .none
        return Merit(novelty: novelty, perDay: kind.perDay, time: get.time, accountID: get.account.id)
    }
}
