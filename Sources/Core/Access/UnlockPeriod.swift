/// From when until when the lock is open, in Unix seconds.
package struct UnlockPeriod: Codable, Equatable, Sendable {
    private static let freshSeconds = 60
    /// When the password was last given.
    private let start: Int
    package let end: Int?

    /// Makes a period of `seconds`, or one without an end if that is zero.
    package init(start: Int, seconds: Int) {
        self.start = start
        end = seconds > 0 ? start + seconds : nil
    }

    /// Whether the lock is still open at `now`. Setting the clock far back closes it, rather than extending
    /// it.
    package func holds(at now: Int) -> Bool { now + Self.freshSeconds >= start && now < end ?? .max }

    package func isFresh(at now: Int) -> Bool { now >= start && now - Self.freshSeconds < start }
}
