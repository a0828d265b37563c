import Access
import Helpers
import Platform
import Synchronization

/// Follows whether the screen is shared, and lets any thread ask.
@MainActor
package final class ScreenSharing {
    private static let freshMilliseconds = 500
    private static var lastLook: (time: Int, isSeenByOthers: Bool)?

    private var watch: AudienceWatch?
    private nonisolated let isSeen = Atomic(true)

    package init(changed: @escaping MainLoop.Handler = {}) {
        watch = AudienceWatch { [unowned self] in
            isSeen.store(state.isSeenByOthers, ordering: .relaxed)
            changed()
        }
        watch?.look()
    }

    package var state: AudienceState { watch?.state ?? AudienceState() }
    package var isShared: Bool { state.audience == .shared }
    package nonisolated var isSeenByOthers: Bool { isSeen.load(ordering: .relaxed) }

    /// Waits for a reading, in a program whose main loop is not running.
    package static func lookNow() -> Bool {
        if let lastLook, WallClock.monotonicMilliseconds - lastLook.time < freshMilliseconds {
            return lastLook.isSeenByOthers
        }
        let sharing = ScreenSharing()
        MainLoop.run { sharing.state.isKnown }
        lastLook = (WallClock.monotonicMilliseconds, sharing.isSeenByOthers)
        return sharing.isSeenByOthers
    }
}
