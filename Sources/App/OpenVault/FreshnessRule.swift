import Names
import Support

/// Decides whether the present code will do, or whether to wait for the next.
package struct FreshnessRule: Codable, Sendable {
    /// A code that is pasted or typed at once still has to reach the site.
    package static let secondsToLogIn: Int = 3
    package static let toLogIn: FreshnessRule = FreshnessRule(leastSeconds: secondsToLogIn)

    private let leastSeconds: Int
    private let mustBeUntaken: Bool

    /// The code must have `leastSeconds` whole seconds to live.
    package init(leastSeconds: Int = 0, mustBeUntaken: Bool = false) {
        self.leastSeconds = leastSeconds
        self.mustBeUntaken = mustBeUntaken
    }

    /// Returns when to ask again, or nil if the present code will do. With `mustBeUntaken`, nil also marks the code
    /// as taken.
    package func timeToWaitFor(_ account: some CodeFormat, now: Int, marks: TakenMarks) throws(Failure)
        -> Int?
    {
        guard account.scheme != .hotp else { return nil }
        let window = account.window(at: now)
        // The present second does not count, since it may be almost over. A code that has just begun is always fresh
        // enough.
        let isDying = window.upperBound - now - 1 < leastSeconds && now > window.lowerBound
        if isDying { return window.upperBound }
        guard mustBeUntaken else { return nil }
        return try marks.mark(account.fingerprint, until: window.upperBound, now: now)
            ? nil : window.upperBound
    }
}
