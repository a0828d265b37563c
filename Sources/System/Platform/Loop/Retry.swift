import Support

/// Calls back after a growing pause, for something that keeps failing.
@MainActor
package final class Retry {
    private let firstPauses: Backoff
    private var pauses: Backoff
    private var timer: Subscription?

    package init(longestMilliseconds: Int = 30_000) {
        firstPauses = Backoff(first: 250, longest: longestMilliseconds)
        pauses = firstPauses
    }

    package func schedule(_ action: @escaping MainLoop.Handler) {
        timer = MainLoop.after(milliseconds: pauses.next(), action)
    }

    package func succeeded() {
        pauses = firstPauses
        timer = nil
    }
}
