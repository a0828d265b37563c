import Desktop
import Platform
import Support
import Terminal

/// A word to somebody who has no terminal to read.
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
        do throws(Failure) {
            let notifier = try Notifier(bus: Bus.session())
            var notification = Notification(
                id: 1, summary: summary, lines: lines, expiry: WallClock.now + seconds + 1, playsSound: false)
            notification.isTransient = true
            var isOver = false
            var failure: Failure?
            let limit = MainLoop.after(milliseconds: seconds * 1000) { isOver = true }
            notifier.probe { [notification] error in
                failure = error?.failure
                if error == nil { notifier.show(notification) { failure = $0?.failure } }
            }
            withExtendedLifetime(limit) { MainLoop.run { isOver || failure != nil } }
            if let failure { throw failure }
            notifier.withdrawAll()
        } catch {
            Console.warn("cannot show a popup: \(error)")
        }
    }
}
