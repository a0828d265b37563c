import Support

/// Decides when to read something that others change: one read at a time, once more if it changed
/// meanwhile, again and again while reading fails, and not at all while nobody is looking.
package struct ReadSchedule {
    package enum Event {
        case changed
        case readEnded(hasFailed: Bool)
        case retryDue
        case paused, resumed
    }

    package enum Effect: Equatable {
        case read
        case retry(afterMilliseconds: Int)
        /// What was read is out of date, and will not be read again for now.
        case forget
    }

    private static let firstPauses = Backoff(first: 250, longest: 30_000)

    private var pauses = firstPauses
    private var isReading = false
    private var isStale = false
    private var isPaused = false

    package init() {}

    package mutating func handle(_ event: Event) -> Effect? {
        switch event {
        case .changed:
            pauses = Self.firstPauses
            isStale = true
        case .retryDue: isStale = true
        case .paused: isPaused = true
        case .resumed: isPaused = false
        case .readEnded(let hasFailed):
            isReading = false
            if hasFailed && !isStale { return .retry(afterMilliseconds: pauses.next()) }
        }
        guard isStale, !isReading else { return nil }
        guard !isPaused else { return .forget }
        isStale = false
        isReading = true
        return .read
    }
}
