/// A hierarchical timer wheel. It knows no clock: it is told the time, in whatever ticks its owner uses.
///
/// Level *n* has 64 slots of 64ⁿ ticks each. An entry sits on the level of the highest base-64 digit in
/// which its deadline differs from `now`, and drops to a finer one as its time nears.
package struct TimerWheel<Payload> {
    private struct Entry {
        let deadline: UInt64
        let payload: Payload
    }

    private struct Level {
        var slots = [[Entry]](repeating: [], count: 64)
        /// The earliest deadline in each slot, so that the owner never wakes only to cascade.
        var earliest = [UInt64](repeating: .max, count: 64)
        var occupied: UInt64 = 0
    }

    /// The levels, finest first. Eleven base-64 digits cover every `UInt64`.
    private var levels = [Level](repeating: Level(), count: 11)
    package private(set) var now: UInt64
    package private(set) var count: Int = 0

    package init(now: UInt64) { self.now = now }

    /// When the next entry is due, exactly.
    package var nextDeadline: UInt64? { firstSlot.map { levels[$0.level].earliest[$0.slot] } }

    /// Adds an entry. A deadline in the past counts as `now`.
    package mutating func insert(_ payload: Payload, at deadline: UInt64) {
        place(Entry(deadline: max(deadline, now), payload: payload))
        count += 1
    }

    /// Removes what is due by `time`, in order of deadline and then of insertion. Time may go backwards.
    package mutating func advance(to time: UInt64) -> [Payload] {
        if time < now { rewind(to: time) }
        var due: [Payload] = []
        while let (level, slot) = firstSlot, start(level: level, slot: slot) <= time {
            now = start(level: level, slot: slot)
            let entries = take(level: level, slot: slot)
            if level == 0 {
                // A loop is faster than `map(\.payload)`, since generic code builds the key path at each use.
                for entry in entries { due.append(entry.payload) }
            } else {
                for entry in entries { place(entry) }
            }
        }
        now = time
        count -= due.count
        return due
    }

    /// Moves `now` back. An entry's slot depends on `now`, so every entry is placed again.
    private mutating func rewind(to time: UInt64) {
        var entries: [Entry] = []
        while let (level, slot) = firstSlot { entries += take(level: level, slot: slot) }
        now = time
        for entry in entries { place(entry) }
    }

    /// The slot with the earliest deadline. Finer levels hold earlier deadlines, and no occupied slot lies
    /// behind `now`.
    private var firstSlot: (level: Int, slot: Int)? {
        levels.firstIndex { $0.occupied != 0 }.map { ($0, levels[$0].occupied.trailingZeroBitCount) }
    }

    private func start(level: Int, slot: Int) -> UInt64 {
        let coarser = 6 * (level + 1)
        return (now >> coarser) << coarser | UInt64(slot) << (6 * level)
    }

    private mutating func place(_ entry: Entry) {
        assert(entry.deadline >= now)
        let level = (63 - (entry.deadline ^ now | 1).leadingZeroBitCount) / 6
        let slot = Int(entry.deadline >> (6 * level) & 63)
        levels[level].slots[slot].append(entry)
        levels[level].earliest[slot] = min(levels[level].earliest[slot], entry.deadline)
        levels[level].occupied |= 1 << slot
    }

    private mutating func take(level: Int, slot: Int) -> [Entry] {
        defer { levels[level].slots[slot] = [] }
        levels[level].earliest[slot] = .max
        levels[level].occupied &= ~(1 << slot)
        return levels[level].slots[slot]
    }
}
