import Config
import Gets
import Support

/// Lets through the GETs that are to pop up: those outside quiet hours and within their day's limit.
/// With a limit it must be fed whole days, and holds each back until the day is complete.
package struct Sieve {
    private let notify: Notify
    private let calendar: LocalCalendar
    private var day = Int.min
    private var contenders: [Get] = []

    package init(notify: Notify, calendar: LocalCalendar) {
        self.notify = notify
        self.calendar = calendar
    }

    /// Where a search must start for GETs from `time` on to be judged as they always will be.
    package func searchStart(for time: Int) -> Int {
        notify.dailyLimit > 0 ? calendar.start(ofDay: calendar.day(of: time)) : time
    }

    package func isQuiet(at time: Int) -> Bool {
        notify.quietHours?.contains(secondOfDay: calendar.secondOfDay(time)) ?? false
    }

    /// In time order.
    package mutating func pass(_ batch: Batch) -> [Get] {
        let audible = batch.gets.filter { !isQuiet(at: $0.time) }
        guard notify.dailyLimit > 0 else { return audible }
        var passed: [Get] = []
        for get in audible {
            passed += finishDays(before: get.time)
            contenders.append(get)
        }
        if contenders.count > 2 * notify.dailyLimit { dropLosers() }
        return passed + finishDays(before: batch.searchedUntil)
    }

    private mutating func finishDays(before time: Int) -> [Get] {
        guard case let today = calendar.day(of: time), today > day else { return [] }
        dropLosers()
        defer {
            day = today
            contenders = []
        }
        return contenders.sorted { $0.time < $1.time }
    }

    private mutating func dropLosers() {
        contenders = contenders.sorted { $0.rank < $1.rank }.enumerated()
            .filter { $0.offset < notify.dailyLimit || $0.element.kind.tier == .ultraRare }.map(\.element)
    }
}
