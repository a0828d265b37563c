extension CodeRun {
    /// The runs that share a period, and the step that they have reached.
    private struct Group {
        let runs: [CodeRun]
        var step: Int

        var start: Int { step * runs[0].period }
    }

    /// For each run's place, its steps whose code another run may show at the same time.
    ///
    /// It goes through all codes in the order in which they begin, and notes in a small table until when
    /// a code with those last bits is live. Only a code that finds its entry live is compared with others.
    static func twinSuspects(among runs: [CodeRun], in slice: Range<Int>) -> [Int: [Int]] {
        var suspects: [Int: [Int]] = [:]
        // A code that began before the slice may have a twin from before the runs.
        for (place, run) in runs.enumerated() where run.steps.lowerBound * run.period < slice.lowerBound {
            suspects[place] = [run.steps.lowerBound]
        }
        // With this size, one code in 256 collides with a different code.
        let size = 1 << min(Int.bitWidth - (256 * runs.count).leadingZeroBitCount, 20)
        let liveUntil = UnsafeMutableBufferPointer<UInt32>.allocate(capacity: size)
        liveUntil.initialize(repeating: 0)
        defer {
            UnsafeMutableRawBufferPointer(liveUntil).wipe()
            liveUntil.deallocate()
        }
        var groups = Dictionary(grouping: runs, by: \.period).map {
            Group(runs: $1, step: slice.lowerBound / $0)
        }
        while let next = groups.indices.min(by: { groups[$0].start < groups[$1].start }),
            groups[next].start < slice.upperBound
        {
            let group = groups[next]
            let firstSecond = UInt32(clamping: group.start - slice.lowerBound + 1)
            let lastSecond = UInt32(clamping: group.start - slice.lowerBound + group.runs[0].period)
            for run in group.runs {
                let code = run[group.step]
                let entry = Int(code) & (size - 1)
                if liveUntil[entry] >= firstSecond && group.start >= slice.lowerBound {
                    note(code, at: group.start, among: runs, in: &suspects)
                }
                liveUntil[entry] = max(liveUntil[entry], lastSecond)
            }
            groups[next].step += 1
        }
        return suspects
    }

    /// If several runs show `code` at `time`, those whose code begins then are suspects.
    private static func note(
        _ code: Int32, at time: Int, among runs: [CodeRun], in suspects: inout [Int: [Int]]
    ) {
        let places = runs.indices.filter { runs[$0].code(at: time) == code }
        guard places.count > 1 else { return }
        for place in places where time.isMultiple(of: runs[place].period) {
            suspects[place, default: []].append(time / runs[place].period)
        }
    }
}
