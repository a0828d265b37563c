import Context
import Testing

private func effects(of events: [ReadSchedule.Event]) -> [ReadSchedule.Effect?] {
    var schedule = ReadSchedule()
    return events.map { schedule.handle($0) }
}

@Test("Changes during a read cost one more read")
func changesDuringARead() {
    let ended = ReadSchedule.Event.readEnded(hasFailed: false)
    #expect(effects(of: [.changed, .changed, .changed, ended, ended]) == [.read, nil, nil, .read, nil])
}

@Test("A read that fails is tried again for ever, after a pause that grows and that a change resets")
func retries() {
    let failure: [ReadSchedule.Event] = [.readEnded(hasFailed: true), .retryDue]
    let events =
        [.changed] + Array(repeating: failure, count: 100).joined() + [failure[0], .changed, failure[0]]
    let pauses = effects(of: events).compactMap { if case .retry(let pause) = $0 { pause } else { nil } }
    #expect(pauses.prefix(3) == [250, 500, 1000])
    #expect(pauses.suffix(2) == [30_000, 250])
    #expect(pauses.count == 102)
}

@Test("While nobody looks, a change forgets and nothing is read")
func paused() {
    #expect(
        effects(of: [.paused, .resumed, .paused, .changed, .resumed]) == [nil, nil, nil, .forget, .read])
}
