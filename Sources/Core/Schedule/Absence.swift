import Gets
import Support

/// A stretch of real time during which nothing could be shown, and the ultra-rare GETs that passed in it.
struct Absence {
    /// Clocks are read in whole seconds, and a busy machine runs a little late.
    fileprivate static let tolerance = 2
    private static let longest = 366 * LocalCalendar.secondsPerDay

    private(set) var times: Range<Int>
    private var count = 0
    private var rarest: [Sighting] = []

    /// Nil unless the machine slept, or the process stood still past its `alarm`, between the two moments.
    /// A clock that was merely set forward is no absence: those codes were never valid here.
    init?(between last: ClockReading, and now: ClockReading, alarm: Int?) {
        let slept = now.slept - last.slept
        var start = slept > Self.tolerance ? now.time - slept : now.time
        if !now.followsClockStep(since: last) {
            if let alarm, now.time - alarm > Self.tolerance { start = min(start, alarm) }
            start = max(start, last.time + 1)
        }
        guard start < now.time else { return nil }
        times = max(start, now.time - Self.longest)..<now.time
    }

    /// The same absence, not yet searched, reaching back to take in an `earlier` one.
    func restarted(including earlier: Absence? = nil) -> Absence {
        var absence = self
        let start = min(times.lowerBound, earlier?.times.lowerBound ?? .max)
        absence.times = max(start, times.upperBound - Self.longest)..<times.upperBound
        absence.count = 0
        absence.rarest = []
        return absence
    }

    /// After the clock was put back to `time`: what seemed to pass later than that is still to come.
    func ending(by time: Int) -> Absence? {
        guard times.lowerBound < time else { return nil }
        var absence = self
        absence.times = times.lowerBound..<min(times.upperBound, time)
        return absence
    }

    mutating func note(_ gets: [Get], unlessIn ledger: Ledger, at now: ClockReading) {
        let missed = gets.filter { $0.kind.tier == .ultraRare && times.contains($0.time) }
            .map(Sighting.init).filter { !ledger.contains(.get($0), at: now) }
        count += missed.count
        rarest = Array((rarest + missed).rarestFirst.prefix(Announcement.mostNamed))
    }

    var announcement: Announcement? { count > 0 ? .away(count: count, rarest: rarest) : nil }
}

extension ClockReading {
    /// Uptime counts sleep too, so it differs from the time that has passed only if the clock was set.
    func followsClockStep(since last: ClockReading) -> Bool {
        time < last.time || abs((time - last.time) - (uptime - last.uptime)) > Absence.tolerance
    }
}
