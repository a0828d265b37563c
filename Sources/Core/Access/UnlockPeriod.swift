/// From when until when the lock is open, in seconds since the machine started. That clock cannot be set, and
/// runs on during sleep.
package struct UnlockPeriod: Codable, Equatable, Sendable {
    private static let freshSeconds = 60
    /// When the password was last given.
    private let start: Int
    package private(set) var end: Int?

    /// Makes a period of `seconds`, or one without an end if that is zero.
    package init(start: Int, seconds: Int) {
        self.start = start
        limit(to: seconds)
    }

    /// The shorter of two limits in seconds, where zero is no limit.
    package static func stricter(_ one: Int, _ other: Int) -> Int {
        [one, other].filter { $0 > 0 }.min() ?? 0
    }

    /// Shortens it to `seconds` from its start. It never grows.
    package mutating func limit(to seconds: Int) {
        let (sum, overflows) = start.addingReportingOverflow(seconds)
        if seconds > 0 && !overflows { end = min(end ?? .max, sum) }
    }

    package func holds(at uptime: Int) -> Bool { uptime < end ?? .max }

    package func isFresh(at uptime: Int) -> Bool { uptime >= start && uptime - Self.freshSeconds < start }
}
