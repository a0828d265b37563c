import Access
import Context
import Desktop
import Platform
import Support

/// A short popup for a program that has no terminal. While the screen is shared it shows only its summary.
package struct BriefPopup {
    /// How long to wait to learn whether the screen is shared. After that the summary is shown first, and the lines
    /// follow.
    private static let senseMilliseconds = 200
    private static let hidden: Message = "The rest is hidden while the screen is shared."

    private let summary: Message
    private let lines: [Message]
    private let seconds: Int
    /// A descriptor on which the program gets its next job. The popup goes when that comes.
    package var nextJob: CInt?

    package init(_ summary: Message, _ lines: [Message?], seconds: Int) {
        self.summary = summary
        self.lines = lines.present
        self.seconds = seconds
    }

    /// Waits until its time is up, because GNOME takes a popup down when its sender exits.
    @MainActor
    package func show(warn: (Failure) -> Void) {
        do { try show(through: Notifier(bus: Bus.session())) } catch { warn(error.at(.cannotShowPopup)) }
    }

    @MainActor
    private func show(through notifier: Notifier) throws(Failure) {
        let sharing = ScreenSharing()
        var isListening = false
        var failure: Failure?
        notifier.probe { error in
            failure = error?.failure
            isListening = error == nil
        }
        wait { failure != nil || isListening }
        if isListening {
            MainLoop.run(atMostMilliseconds: Self.senseMilliseconds) { sharing.state.isKnown }
            let isSenseSlow = !sharing.state.isKnown
            if isSenseSlow {
                notifier.show(notification(saying: [])) { failure = $0?.failure }
                wait { sharing.state.isKnown }
            }
            let wasShared = sharing.isShared
            let whole = notification(saying: sharing.isSeenByOthers ? [Self.hidden] : lines)
            notifier.show(whole, onlyIfOpen: isSenseSlow) { failure = failure ?? $0?.failure }
            // A share that begins meanwhile takes it down.
            wait { failure != nil || sharing.isShared && !wasShared }
        }
        notifier.withdrawAll()
        if let failure { throw failure }
    }

    /// Waits no longer than the popup's time.
    @MainActor
    private func wait(until isDone: () -> Bool) {
        var hasJob = false
        let watch = nextJob.map { MainLoop.whenReadable($0) { hasJob = true } }
        withExtendedLifetime(watch) {
            MainLoop.run(atMostMilliseconds: seconds * 1000) { hasJob || isDone() }
        }
    }

    private func notification(saying lines: [Message]) -> Notification {
        var notification = Notification(
            id: 1, summary: summary, lines: lines, expiry: WallClock.now + seconds + 1, playsSound: false)
        notification.isTransient = true
        return notification
    }
}
