import Support

/// A part of some or all local days. It may span midnight, and then belongs to the day on which it begins.
package struct QuietHours: Equatable, Sendable, CustomStringConvertible {
    private static let minutesPerDay = 1440
    fileprivate static let minutesPerWeek = 7 * minutesPerDay
    private static let dayNames = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]

    /// The days of the week, from 0 for Monday.
    package let days: Set<Int>
    /// Minutes after midnight. The start is quiet and the end is not; if they are equal, the whole day is.
    package let start: Int
    package let end: Int

    /// Reads "23:00-07:00", also with spaces, another dash or "23-7". Days may come first or stand alone,
    /// as in "mon-fri 9-12" and "sat,sun". Without days, the two times must differ.
    package init?(_ text: String) {
        let dayText = text.prefix { !$0.isNumber }.trimmed.lowercased()
        let times = text.drop { !$0.isNumber }
        let ends = times.isEmpty ? ["0", "0"] : Self.ends(of: times)
        guard let days = dayText.isEmpty ? Set(0..<7) : Self.days(in: dayText), ends.count == 2,
            let start = Self.minute(ends[0]), let end = Self.minute(ends[1]), start != end || !dayText.isEmpty
        else { return nil }
        self.days = days
        self.start = start
        self.end = end
    }

    /// Fails if there are no days.
    package init?(days: Set<Int>, start: Int, end: Int) {
        guard !days.isEmpty else { return nil }
        self.days = days
        self.start = start
        self.end = end
    }

    fileprivate func contains(minuteOfWeek: Int) -> Bool {
        let sinceFirstStart = (minuteOfWeek - start + Self.minutesPerWeek) % Self.minutesPerWeek
        let length = end > start ? end - start : end - start + Self.minutesPerDay
        return sinceFirstStart % Self.minutesPerDay < length
            && days.contains(sinceFirstStart / Self.minutesPerDay)
    }

    package var description: String {
        let times = [start, end].map { "\(($0 / 60).padded(to: 2)):\(($0 % 60).padded(to: 2))" }.joined(
            separator: "-")
        if days.count == 7 && start != end { return times }
        return dayRuns.map { $0.map { Self.dayNames[$0].prefix(3) }.joined(separator: "-") }.joined(
            separator: ",")
            + (start == 0 && end == 0 ? "" : " " + times)
    }

    /// The first and the last day of each run of days, or its only one: [0, 4] for Monday to Friday.
    package var dayRuns: [[Int]] {
        (0..<7).split { !days.contains($0) }.map { run in
            run.count == 1 ? [run[run.startIndex]] : [run[run.startIndex], run[run.endIndex - 1]]

        }
    }

    private static func ends(of range: Substring) -> [Substring] {
        range.split(omittingEmptySubsequences: false) { $0.unicodeScalars.allSatisfy(\.properties.isDash) }
    }

    /// Reads days such as "mon-wed,sat". A run may wrap past Sunday, as "fri-mon" does.
    private static func days(in text: String) -> Set<Int>? {
        var days: Set<Int> = []
        for run in text.split(separator: ",") {
            let names = ends(of: run).map(\.trimmed)
            let numbers = names.compactMap { name in
                dayNames.firstIndex { name.count >= 2 && $0.hasPrefix(name) }
            }
            guard numbers.count == names.count, numbers.count <= 2, let first = numbers.first,
                let last = numbers.last
            else { return nil }
            days.formUnion((0...(last - first + 7) % 7).map { (first + $0) % 7 })
        }
        return days.isEmpty ? nil : days
    }

    private static func minute(_ text: Substring) -> Int? {
        let parts = text.trimmed.split(omittingEmptySubsequences: false) { $0 == ":" || $0 == "." }.map {
            UInt8($0)
        }
        guard parts.count <= 2, let hour = parts[0], let minute = parts.count == 2 ? parts[1] : 0,
            minute < 60,
            hour < 24 || (hour, minute) == (24, 0)
        else { return nil }
        return Int(hour) % 24 * 60 + Int(minute)
    }
}

extension [QuietHours] {
    package func contains(_ time: Int, in calendar: LocalCalendar) -> Bool {
        !isEmpty && contains(minuteOfWeek: calendar.minuteOfWeek(time))
    }

    /// The part of a week that is quiet, from 0 to 1.
    package var share: Double {
        isEmpty
            ? 0
            : Double((0..<QuietHours.minutesPerWeek).count(where: contains(minuteOfWeek:)))
                / Double(QuietHours.minutesPerWeek)
    }

    private func contains(minuteOfWeek: Int) -> Bool { contains { $0.contains(minuteOfWeek: minuteOfWeek) } }
}
