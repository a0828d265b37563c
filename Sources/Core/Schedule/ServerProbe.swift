import Support

/// What is wrong with the notification server.
package enum ServerFault: Sendable {
    case unreachable, silent, refusing
}

/// When to ask the notification server whether it is listening. It is asked again after a growing pause
/// until it answers, whether the last question failed or is still open.
struct ServerProbe {
    private static let firstPauses = Backoff(first: 1, longest: 60)
    /// The longest pause, in seconds, while a GET is waiting and its code is running out.
    private static let longestUrgentPause = 4
    /// How many unanswered probes make the server count as silent. One alone can be a busy moment.
    private static let unansweredUntilSilent = 3

    /// The interval from the last probe until the next.
    private var wait: Range<Int>?
    private var pauses = firstPauses
    private var unanswered = 0
    private var hasFailed = false

    var nextTime: Int? { wait?.upperBound }

    var fault: ServerFault? {
        hasFailed ? .unreachable : unanswered >= Self.unansweredUntilSilent ? .silent : nil
    }

    /// Whether to probe now. A new announcement resets the pauses.
    mutating func isDue(at time: Int, hasNews: Bool, isUrgent: Bool) -> Bool {
        guard hasNews || wait?.contains(time) == false else { return false }
        if hasNews { pauses = Self.firstPauses }
        wait = time..<time + min(pauses.next(), isUrgent ? Self.longestUrgentPause : .max)
        unanswered += 1
        return true
    }

    mutating func answered() { self = ServerProbe() }

    /// Notes a failed probe. It is ignored if a newer probe has already been answered.
    mutating func failed() { hasFailed = wait != nil }
}
