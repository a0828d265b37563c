import Glibc

/// Local days and times of day, under any time zone rules. Times are Unix seconds.
package struct LocalCalendar: Sendable {
    package static let secondsPerDay: Int = 86400

    private let utcOffset: @Sendable (Int) -> Int

    package init(utcOffset: @escaping @Sendable (_ time: Int) -> Int) { self.utcOffset = utcOffset }

    /// Local days since 1 January 1970.
    package func day(of time: Int) -> Int { (wallClock(time) - secondOfDay(time)) / Self.secondsPerDay }

    package func secondOfDay(_ time: Int) -> Int {
        (wallClock(time) % Self.secondsPerDay + Self.secondsPerDay) % Self.secondsPerDay
    }

    /// Midnight, or the first instant of a day whose midnight daylight saving skips.
    package func start(ofDay day: Int) -> Int { time(atWallClock: day * Self.secondsPerDay) }

    /// The first instant at which local clocks read `reading` (seconds since local 1970) or have skipped it.
    func time(atWallClock reading: Int) -> Int {
        let offsets = [reading - Self.secondsPerDay, reading + Self.secondsPerDay].map(utcOffset)
        let earlier = reading - max(offsets[0], offsets[1])
        let later = reading - min(offsets[0], offsets[1])
        if let exact = [earlier, later].first(where: { wallClock($0) == reading }) { return exact }
        return (earlier...later).first { wallClock($0) >= reading } ?? later
    }

    /// A run of seconds during which local clocks tick on evenly: no midnight, and no change of offset.
    package struct Stretch: Sendable {
        package let times: Range<Int>
        package let day: Int
        /// What the clocks read at its start, in seconds after midnight.
        package let firstSecond: Int
    }

    /// Returns the longest stretch that begins at `start`.
    package func stretch(from start: Int) -> Stretch {
        let offset = utcOffset(start)
        let firstSecond = secondOfDay(start)
        var end = start + Self.secondsPerDay - firstSecond
        if utcOffset(end - 1) != offset {
            var unchanged = start
            while end - unchanged > 1 {
                let middle = (unchanged + end) / 2
                if utcOffset(middle) == offset { unchanged = middle } else { end = middle }
            }
        }
        return Stretch(
            times: start..<end, day: (start + offset - firstSecond) / Self.secondsPerDay,
            firstSecond: firstSecond)
    }

    package static func date(ofDay day: Int) -> (year: Int, month: Int, day: Int) {
        var midnight = day * secondsPerDay
        var fields = tm()
        gmtime_r(&midnight, &fields)
        return (Int(fields.tm_year) + 1900, Int(fields.tm_mon) + 1, Int(fields.tm_mday))
    }

    /// Minutes since the start of the local Monday.
    package func minuteOfWeek(_ time: Int) -> Int {
        // The first day of 1970 was a Thursday.
        let weekday = ((day(of: time) + 3) % 7 + 7) % 7
        return (weekday * Self.secondsPerDay + secondOfDay(time)) / 60
    }

    /// The local time, by `strftime`'s patterns.
    package func format(_ time: Int, _ pattern: String) -> String {
        var reading = wallClock(time)
        var fields = tm()
        gmtime_r(&reading, &fields)
        var text = [UInt8](repeating: 0, count: 128)
        let length = strftime(&text, text.count, pattern, &fields)
        return String(decoding: text[..<length], as: UTF8.self)
    }

    /// The local time for people, by a pattern that translators may change.
    package func message(_ time: Int, _ pattern: Message) -> Message {
        Message("{time}", ["time": Message.Value.time(reading: wallClock(time), pattern: pattern)])
    }

    /// The day of `time` in full: "14 March 2027".
    package func date(of time: Int) -> Message {
        // Translators: this is a date, as a pattern of strftime.
        message(time, "%-d %B %Y")
    }

    /// The local time in the form "Sun 2027-03-14 15:09:26".
    package func stamp(_ time: Int) -> String { format(time, "%a %Y-%m-%d %H:%M:%S") }

    /// The day of `time` as "today", "tomorrow" or "in 3 days". It is no more exact, because a future code
    /// with its exact time would let somebody log in.
    package func relativeDay(of time: Int, now: Int) -> Message {
        switch day(of: time) - day(of: now) {
        case ...0: "today"
        case 1: "tomorrow"
        case let days: .wait(seconds: Double(days * Self.secondsPerDay))
        }
    }

    private func wallClock(_ time: Int) -> Int { time + utcOffset(time) }
}
