import Desktop
import Helpers
import Platform
import Support
import Terminal

/// A word to somebody who has no terminal to read. While the screen is shared it is only its summary.
struct BriefPopup {
    private let summary: String
    private let lines: [String]
    private let seconds: Int

    init(_ summary: String, _ lines: [String?], seconds: Int) {
        self.summary = summary
        self.lines = lines.compactMap { $0 }.flatMap {
            $0.split(separator: "\n").map { String($0).printable }
        }
        self.seconds = seconds
    }

    /// Waits until its time is up, because GNOME takes a popup down when its sender exits.
    @MainActor
    func show() {
        do {
            try show(through: Notifier(bus: Bus.session()))
        } catch {
            Console.warn("cannot show a popup: \(error)")
        }
    }

    @MainActor
    private func show(through notifier: Notifier) throws(Failure) {
        let sharing = SharingWatch {}
        var isListening = false
        var failure: Failure?
        notifier.probe { error in
            failure = error?.failure
            isListening = error == nil
        }
        wait { failure != nil || isListening && sharing.isKnown }
        if isListening {
            let wasShared = sharing.isShared
            notifier.show(notification(isShared: wasShared)) { failure = $0?.failure }
            // A share that begins meanwhile takes it down.
            wait { failure != nil || sharing.isShared && !wasShared }
        }
        notifier.withdrawAll()
        if let failure { throw failure }
    }

    /// Waits no longer than the popup's time.
    @MainActor
    private func wait(until isDone: () -> Bool) {
        var isOver = false
        let limit = MainLoop.after(milliseconds: seconds * 1000) { isOver = true }
        withExtendedLifetime(limit) { MainLoop.run { isOver || isDone() } }
    }

    private func notification(isShared: Bool) -> Notification {
        var notification = Notification(
            id: 1, summary: summary,
            lines: isShared ? ["The rest is hidden while the screen is shared."] : lines,
            expiry: WallClock.now + seconds + 1, playsSound: false)
        notification.isTransient = true
        return notification
    }
}
