/// From when until when the lock is open, in Unix seconds.
package struct UnlockPeriod: Codable, Equatable, Sendable {
    private static let freshSeconds = 60
    /// When the password was last given.
    private let start: Int
    package let end: Int?

    /// Zero `seconds` sets no end.
    package init(start: Int, seconds: Int) {
        self.start = start
        end = seconds > 0 ? start + seconds : nil
    }

    /// A clock that is set far back ends it too, or the lock would stay open for that much longer.
    package func holds(at now: Int) -> Bool { now + Self.freshSeconds >= start && now < end ?? .max }

    package func isFresh(at now: Int) -> Bool { now >= start && now - Self.freshSeconds < start }
}
