import Accounts
import Gets
import Support

/// One credential's codes over a slice of time, as a kernel computed them. It only finds candidates, some of
/// them false, which libgcrypt and the judge then check. The codes are wiped on release.
final class CodeRun {
    let period: Int
    /// The time steps that belong to this slice.
    let steps: Range<Int>
    /// The computed steps: `steps` and the one before, which an echo repeats and which may still be live.
    let knownSteps: Range<Int>
    private let codes: UnsafeMutablePointer<Int32>

    /// Computes the codes that begin in `slice`. `withLiveCode` adds the one that is live at its start.
    init(of credential: Credential, in slice: Range<Int>, withLiveCode: Bool, using kernel: Kernel)
        throws(Failure)
    {
        period = credential.period
        let first = (slice.lowerBound + (withLiveCode ? 0 : period - 1)) / period
        steps = first..<(slice.upperBound - 1) / period + 1
        knownSteps = max(first - 1, 0)..<steps.upperBound
        codes = .allocate(capacity: knownSteps.count)
        var next = codes
        try kernel.scan(credential, steps: UInt64(knownSteps.lowerBound)..<UInt64(knownSteps.upperBound)) {
            _, values in
            for value in values {
                next.pointee = Int32(truncatingIfNeeded: value % 1_000_000)
                next += 1
            }
        }
    }

    deinit {
        UnsafeMutableRawBufferPointer(UnsafeMutableBufferPointer(start: codes, count: knownSteps.count))
            .wipe()
        codes.deallocate()
    }

    /// The last six digits at one of `knownSteps`.
    subscript(step: Int) -> Int32 { codes[step &- knownSteps.lowerBound] }

    /// The last six digits at a time in the slice.
    func code(at time: Int) -> Int32 { self[time / period] }

    /// The steps whose digits make a GET.
    func hits(in table: GetTable) -> [Int] { find(in: steps) { code, _ in table.contains(code) } }

    /// The steps that may be a moment of this account alone. Twins need `twinSuspects`.
    func suspects(of coincidence: Coincidence, days: inout DayStretches) -> [Int] {
        guard coincidence != .echo else {
            let previous = codes - knownSteps.lowerBound - 1
            return find(in: steps.clamped(to: 1..<Int.max)) { code, step in code == previous[step] }
        }
        var found: [Int] = []
        var rest = steps
        while !rest.isEmpty {
            let (stretch, dates) = days.stretch(from: rest.lowerBound * period)
            let piece = rest.prefix((stretch.times.count + period - 1) / period)
            found += coincidence == .today ? find(dates, in: piece) : findTimes(in: piece, of: stretch)
            rest = rest.dropFirst(piece.count)
        }
        return found
    }

    private func find(_ dates: [Int32], in piece: Range<Int>) -> [Int] {
        find(in: piece) { [first = dates[0], second = dates[1], third = dates[2]] code, _ in
            code == first || code == second || code == third
        }
    }

    /// Finds the steps whose code may spell the time of day. The codes of `piece` all begin in `stretch`, the
    /// first at its start.
    private func findTimes(in piece: Range<Int>, of stretch: LocalCalendar.Stretch) -> [Int] {
        let midnight = stretch.times.lowerBound - stretch.firstSecond
        var found = find(in: piece) { [period] code, step in
            let digits = UInt32(truncatingIfNeeded: code)
            // HHMMSS counts 100 to the minute and 10,000 to the hour, where clocks count 60 and 3,600.
            let second = Int(digits &- 40 &* (digits / 100) &- 2400 &* (digits / 10_000))
            return UInt(bitPattern: midnight &+ second &- step &* period) < UInt(bitPattern: period)
        }
        // The last code may outlast the stretch, and see the clocks jump.
        if piece.upperBound * period > stretch.times.upperBound { found.append(piece.upperBound - 1) }
        return found
    }

    @inline(__always)
    private func find(in range: Range<Int>, where matches: (_ code: Int32, _ step: Int) -> Bool) -> [Int] {
        var found: [Int] = []
        let byStep = codes - knownSteps.lowerBound
        var step = range.lowerBound
        // Use `while`, since in a debug build `for` would cost more than the hashing.
        while step < range.upperBound {
            if matches(byStep[step], step) { found.append(step) }
            step &+= 1
        }
        return found
    }
}

/// A cache of the calendar's answers, shared by all the accounts of a slice.
struct DayStretches {
    private let calendar: LocalCalendar
    private var known: [Int: (LocalCalendar.Stretch, dates: [Int32])] = [:]

    init(_ calendar: LocalCalendar) { self.calendar = calendar }

    mutating func stretch(from start: Int) -> (LocalCalendar.Stretch, dates: [Int32]) {
        if let answer = known[start] { return answer }
        let stretch = calendar.stretch(from: start)
        let answer = (stretch, Coincidence.codes(ofDay: stretch.day))
        known[start] = answer
        return answer
    }
}
