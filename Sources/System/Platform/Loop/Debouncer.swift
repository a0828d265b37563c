/// Turns a burst of events into one call, soon after it ends. An endless burst gets a call now and then.
@MainActor
package final class Debouncer {
    private static let calm = 75
    private static let timeout = 750
    private static let longestHold = 30_000

    private let action: MainLoop.Handler
    private var untilCalm: Subscription?
    private var untilTimeout: Subscription?

    package init(_ action: @escaping MainLoop.Handler) { self.action = action }

    package func poke() {
        untilCalm = fire(after: Self.calm)
        untilTimeout = untilTimeout ?? fire(after: Self.timeout)
    }

    /// Delays the call until the next `poke` or a long timeout, for an event that is known not to be the
    /// last.
    package func hold() {
        untilCalm = fire(after: Self.longestHold)
        untilTimeout = nil
    }

    private func fire(after milliseconds: Int) -> Subscription {
        MainLoop.after(milliseconds: milliseconds) { [weak self] in
            self?.untilCalm = nil
            self?.untilTimeout = nil
            self?.action()
        }
    }
}
