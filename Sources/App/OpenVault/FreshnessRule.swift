import Names
import Support

/// Which of an account's codes will do, for somebody who would rather wait than have a useless one.
package struct FreshnessRule: Sendable {
    /// A code that is pasted or typed at once still has to reach the site.
    package static let secondsToLogIn: Int = 3

    private let leastSeconds: Int
    private let mustBeUntaken: Bool

    /// The code must have `leastSeconds` whole seconds to live.
    package init(leastSeconds: Int = 0, mustBeUntaken: Bool = false) {
        self.leastSeconds = leastSeconds
        self.mustBeUntaken = mustBeUntaken
    }

    /// Nil if the present code will do, which with `mustBeUntaken` it then claims. Otherwise, when to ask again.
    package func timeToWaitFor(_ account: some CodeFormat, now: Int, marks: TakenMarks) throws(Failure)
        -> Int?
    {
        guard account.scheme != .hotp else { return nil }
        let window = account.window(at: now)
        // The present second may be almost over. No code is fresher than one that has just begun.
        let isDying = window.upperBound - now - 1 < leastSeconds && now > window.lowerBound
        if isDying { return window.upperBound }
        guard mustBeUntaken else { return nil }
        return try marks.mark(account.fingerprint, until: window.upperBound, now: now)
            ? nil : window.upperBound
    }
}
