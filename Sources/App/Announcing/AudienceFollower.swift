import Access
import Desktop
import Helpers
import Platform
import Schedule
import Support

/// Follows who can see the screen. The screen lock is always known, and the rest only around a popup, so that an
/// idle daemon has nothing to wake it.
@MainActor
package final class AudienceFollower {
    /// How long before a cue the audience is read. By the cue the helper has answered, or is known to hang.
    private static let leadSeconds = 5

    private var lock: ScreenLock?
    private var watch: AudienceWatch?
    private var alarm: Alarm?
    private var times: (needed: Int?, cue: Int?)
    /// The last time of `times` for which the helper has been asked ahead.
    private var lookedAhead: Int?

    package init(bus: Bus, changed: @escaping @MainActor (Audience) -> Void) throws(Failure) {
        // The variable lets tests shorten the five minutes.
        let idleSeconds = environment("CHECKEM_IDLE_SECONDS").flatMap { Int($0) } ?? Audience.idleSeconds
        watch = AudienceWatch(idleSeconds: idleSeconds) { [unowned self] in changed(audience) }
        lock = ScreenLock(session: bus) { [unowned self] in screenLockChanged() }
        alarm = try Alarm { [unowned self] in plan() }
        screenLockChanged()
    }

    package var audience: Audience { watch?.state.audience ?? .present }
    package var mayInterrupt: Bool { watch?.state.mayInterrupt == true }

    package var faults: [Failure] { [watch?.fault, alarmFault].compactMap(\.self) }
    private var alarmFault: Failure?

    /// Calls back once the audience has been read, or given up on. Before a cue that has happened already.
    package func whenKnown(_ ready: @escaping MainLoop.Handler) {
        lock?.followLogind()
        watch?.look(then: ready)
    }

    /// To be called after each of the planner's events.
    package func follow(_ announcer: Announcer) {
        times = (announcer.planner.audienceNeededFrom, announcer.planner.nextCue)
        plan()
    }

    private func screenLockChanged() { watch?.send(.screenLockChanged(isLocked: lock?.isLocked == true)) }

    private func plan() {
        let now = WallClock.now
        let looks = [times.needed, times.cue].compactMap { $0.map { $0 - Self.leadSeconds } }
        if let latest = looks.filter({ $0 <= now }).max() {
            // A popup that is due right now has the audience read through `whenKnown`.
            let isAhead = latest + Self.leadSeconds > now || !(watch?.isWatching ?? false)
            if isAhead && latest != lookedAhead { watch?.look() }
            lookedAhead = latest
        } else {
            lookedAhead = nil
            watch?.stop()
        }
        alarmFault = nil
        do { try alarm?.set(to: looks.filter { $0 > now }.min()) } catch { alarmFault = error }
    }
}
