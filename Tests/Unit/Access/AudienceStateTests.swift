import Access
import Testing

extension AudienceState.Event {
    fileprivate static func reading(
        shared: Bool? = nil, idle: Bool? = nil, undisturbed: Bool? = nil, locker: Bool = false
    ) -> Self {
        var reading = AudienceReading()
        reading.isShared = shared
        reading.isIdle = idle
        reading.isUndisturbed = undisturbed
        reading.hasLocker = locker
        return .read(reading)
    }
}

@Suite struct AudienceStateTests {
    private func state(after events: AudienceState.Event...) -> AudienceState {
        events.reduce(into: AudienceState()) { $0.handle($1) }
    }

    @Test("Others may be looking until the first reading")
    func unknown() {
        #expect(state().isSeenByOthers)
        #expect(state(after: .screenLockChanged(isLocked: false)).isSeenByOthers)
        #expect(!state(after: .reading(shared: false)).isSeenByOthers)
    }

    @Test(
        "What could never be known counts as in use",
        arguments: [AudienceState.Event.reading(), .sensorsFailed])
    func neverKnown(event: AudienceState.Event) {
        #expect(state(after: event).audience == .present)
        #expect(!state(after: event).isSeenByOthers)
    }

    @Test("A banner may last only while an ordinary one is known to show", arguments: [true, false, nil])
    func interrupting(showsBanners: Bool?) {
        var reading = AudienceReading()
        reading.isUndisturbed = false
        reading.showsBanners = showsBanners
        #expect(state(after: .read(reading)).mayInterrupt == (showsBanners == true))
    }

    @Test("A share outranks a locked screen, which outranks idleness")
    func ranks() {
        let locked = AudienceState.Event.screenLockChanged(isLocked: true)
        #expect(state(after: .reading(idle: true)).audience == .idle)
        #expect(state(after: .reading(undisturbed: true)).audience == .idle)
        #expect(state(after: .reading(idle: true, locker: true)).audience == .locked)
        #expect(state(after: locked, .reading(idle: true)).audience == .locked)
        #expect(state(after: .reading(shared: true, locker: true), locked).audience == .shared)
    }

    @Test(
        "A sensor that dies keeps its last answer",
        arguments: [AudienceState.Event.reading(), .sensorsFailed])
    func death(event: AudienceState.Event) {
        #expect(state(after: .reading(shared: true), event).isSeenByOthers)
        #expect(state(after: .reading(idle: true), event).audience == .idle)
        #expect(state(after: .reading(undisturbed: true), event).audience == .idle)
    }

    @Test("A locker counts after the sensors have died, and until a reading lacks it")
    func locker() {
        #expect(state(after: .reading(locker: true), .sensorsFailed).audience == .locked)
        #expect(state(after: .reading(locker: true), .reading()).audience == .present)
    }

    @Test("A sensor that comes back is believed")
    func recovery() {
        let state = state(after: .reading(shared: true), .sensorsFailed, .reading(shared: false))
        #expect(state.audience == .present)
    }

    @Test("Stopping the sensors forgets their answers, but not that the screen is locked")
    func stopping() {
        let stopped = state(after: .reading(shared: false, idle: true), .sensorsStopped)
        #expect(stopped == AudienceState())
        #expect(state(after: .screenLockChanged(isLocked: true), .sensorsStopped).audience == .locked)
    }
}
