import Announcing
import Desktop
import Icons
import Platform
import Schedule
import Support
import Terminal

/// Prints the GET, and shows it too where there is a desktop.
@MainActor
final class DemoPresenter: Presenter {
    /// GNOME takes a program's popups down when it exits.
    private static let lingerMilliseconds = 5000

    private(set) var failure: Failure?
    private let badges: BadgeFiles
    private var notifier: Notifier?
    private var fault = Failure("the notification server does not answer")
    private var linger: Subscription?
    private var hasEnded = false
    private var shown: UInt64?

    init(badges: BadgeFiles) {
        self.badges = badges
        do {
            let candidate = try Notifier(bus: Bus.session())
            candidate.probe { [self] error in
                if error == nil {
                    notifier = candidate
                } else {
                    fault = Failure("there is no notification server")
                }
            }
        } catch {
            fault = Failure("there is no desktop session")
        }
    }

    var isOver: Bool { hasEnded || shown.map { notifier?.isOpen($0) == false } == true }

    func probe(_ answered: @escaping @MainActor (Bool) -> Void) { MainLoop.post { answered(true) } }

    func show(_ popup: Popup, refused: @escaping MainLoop.Handler) {
        do {
            try Console.print(
                "\n"
                    + ([Styled(popup.summary, .yellow, .bold).rendered()] + popup.lines).joined(
                        separator: "\n"))
        } catch {
            failure = error
        }
        guard let notifier else { return end(fault) }
        linger = MainLoop.after(milliseconds: Self.lingerMilliseconds) { [self] in hasEnded = true }
        var notification = Notification(popup)
        if let kind = popup.badge {
            do { try badges.write(for: [kind]) } catch { Console.warn(error.message) }
            notification.image = badges.path(for: kind)
        }
        notifier.show(notification) { [self] error in
            if let error { return end(error.failure) }
            shown = popup.id
        }
    }

    func revise(_ popup: Popup) {}

    func withdraw(id: UInt64) {}

    private func end(_ fault: Failure) {
        Console.warn("no popup: \(fault.message)")
        hasEnded = true
    }
}
