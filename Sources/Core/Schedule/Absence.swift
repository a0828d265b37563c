import Gets
import Support

/// The stretches of real time that the daemon has missed, and the ultra-rare GETs that passed in them.
///
/// There can be several, since their GETs cannot be searched for until the keyring is open.
struct Absence {
    private static let longest = 366 * LocalCalendar.secondsPerDay

    private var stretches: [Range<Int>] = []
    private(set) var missed = UnseenGets()

    /// Where a search must begin to find all that was missed.
    var start: Int? { stretches.map(\.lowerBound).min() }

    mutating func add(_ stretch: Range<Int>) { stretches.append(stretch) }

    /// Keeps only the year before `time`. Later stretches come from a clock that was set back, and are still to come.
    mutating func keepYear(before time: Int) {
        stretches = stretches.map { $0.clamped(to: time - Self.longest..<time) }.filter { !$0.isEmpty }
    }

    /// Drops the missed GETs before a new search, which will find them again.
    mutating func forgetGets() { missed = UnseenGets() }

    /// Returns those that were missed.
    mutating func note(_ gets: [Get], unlessIn shown: ShownPopups, at now: ClockReading) -> [KeylessGet] {
        let passed = gets.filter { get in
            get.kind.tier == .ultraRare && stretches.contains { $0.contains(get.time) }
        }
        let unseen = passed.map(KeylessGet.init).filter { !shown.contains(.get($0), at: now) }
        missed.formUnion(UnseenGets(unseen))
        return unseen
    }
}

extension ClockReading {
    /// The seconds of drift to ignore, since clocks are read in whole seconds and a busy machine runs late.
    private static let tolerance = 2

    /// Whether the clock was set since `last`. Uptime includes sleep, so only then do the two disagree.
    func followsClockStep(since last: ClockReading) -> Bool {
        time < last.time || abs((time - last.time) - (uptime - last.uptime)) > Self.tolerance
    }

    /// The time since `last` for which the machine slept, or the process stood still past its `alarm`.
    /// A clock that was merely set forward misses nothing: those codes were never valid here.
    func missedStretch(since last: ClockReading, alarm: Int?) -> Range<Int>? {
        let asleep = slept - last.slept
        var start = asleep > Self.tolerance ? time - asleep : time
        if !followsClockStep(since: last) {
            if let alarm, time - alarm > Self.tolerance { start = min(start, alarm) }
            start = max(start, last.time + 1)
        }
        return start < time ? start..<time : nil
    }
}
