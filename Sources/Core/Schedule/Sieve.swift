import Config
import Gets
import Support

/// Lets through the GETs that are to pop up: those outside quiet hours and within their day's cap.
/// With a cap it must be fed whole days, and holds each back until the day is complete.
package struct Sieve {
    private let notify: Notify
    private let calendar: LocalCalendar
    private let caught: CaughtCodes
    private var day = Int.min
    private var contenders: [Get] = []

    package init(notify: Notify, calendar: LocalCalendar, caught: CaughtCodes) {
        self.notify = notify
        self.calendar = calendar
        self.caught = caught
    }

    /// Where a search must start for GETs from `time` on to be judged as they always will be.
    func searchStart(for time: Int) -> Int {
        isCapped ? calendar.start(ofDay: calendar.day(of: time)) : time
    }

    func isQuiet(at time: Int) -> Bool { notify.quietHours.contains(time, in: calendar) }

    /// In time order.
    package mutating func pass(_ batch: Batch) -> [Get] {
        let audible = batch.gets.filter { !isQuiet(at: $0.time) }
        guard isCapped else { return audible }
        var passed: [Get] = []
        for get in audible {
            passed += finishDays(before: get.time)
            contenders.append(get)
        }
        if contenders.count > 2 * dailyBest { contenders = best }
        return passed + finishDays(before: batch.searchedUntil)
    }

    private var dailyBest: Int { notify.dailyBest ?? 0 }
    private var isCapped: Bool { dailyBest > 0 }

    private mutating func finishDays(before time: Int) -> [Get] {
        guard case let today = calendar.day(of: time), today > day else { return [] }
        let chosen = best
        day = today
        contenders = []
        return chosen
    }

    /// The contenders that the cap keeps so far, in time order. The others cannot win later.
    private var best: [Get] {
        guard !contenders.isEmpty else { return [] }
        // What was caught today changes nothing, so a restart makes the same choice.
        let dayStart = calendar.start(ofDay: day)
        let merits = contenders.map {
            ($0.kind.tier, caught.lacks($0.code, of: $0.kind, before: dayStart) ? 0 : 1, $0.rank)
        }
        return contenders.indices.sorted { merits[$0] < merits[$1] }.prefix(dailyBest).sorted().map {
            contenders[$0]
        }
    }
}
