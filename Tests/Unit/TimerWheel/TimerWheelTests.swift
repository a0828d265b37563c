import TestSupport
import Testing
import TimerWheel

@Test("An entry fires at its deadline, on both sides of every level's boundary", arguments: 1...10)
func boundaries(level: Int) {
    let boundary = UInt64(1) << (6 * level)
    for deadline in [boundary - 1, boundary, boundary + 1, .max] {
        var wheel = TimerWheel<String>(now: 0)
        wheel.insert("due", at: deadline)
        #expect(wheel.nextDeadline == deadline)
        #expect(wheel.advance(to: deadline - 1) == [])
        #expect(wheel.advance(to: deadline) == ["due"])
        #expect(wheel.nextDeadline == nil)
    }
}

@Test("The wheel behaves as a sorted list, even when time goes backwards", arguments: 0..<20)
func againstSortedList(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var now = UInt64(random.int(0...1 << 40))
    var wheel = TimerWheel<Int>(now: now)
    var list: [(deadline: UInt64, id: Int)] = []
    for id in 0..<500 {
        let distance = UInt64(random.int(0...1 << random.int(0...34)))
        let target = random.chance(oneIn: 10) ? now - min(now, distance) : now + distance
        if random.chance(oneIn: 3) {
            now = random.chance(oneIn: 2) ? list.first?.deadline ?? target : target
            try #require(wheel.advance(to: now) == list.filter { $0.deadline <= now }.map(\.id))
            list.removeAll { $0.deadline <= now }
        } else {
            wheel.insert(id, at: target)
            list = (list + [(max(target, now), id)]).sorted { $0 < $1 }
        }
        try #require(wheel.nextDeadline == list.first?.deadline)
        try #require(wheel.count == list.count)
    }
}
