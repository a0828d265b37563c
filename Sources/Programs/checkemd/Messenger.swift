import Desktop
import Platform
import Support

/// Popups that answer the user or warn of fault, and so need none of the planner's patience.
@MainActor
final class Messenger {
    /// Each takes the place of the last of its subject. The planner's ids are hashes, 0 and 1.
    enum Subject: UInt64 {
        case copying = 2
        case collecting, settings, loss, backup, following, phone
    }

    private let notifier: Notifier
    private var expiries: [Subject: Subscription] = [:]

    /// They wait for a server, as at login.
    private var unshownWarnings: [Subject: Notification] = [:]
    private var warned: Set<Subject> = []
    private let retry = Retry()

    init(notifier: Notifier) { self.notifier = notifier }

    func say(_ summary: String, _ lines: [String], image: String? = nil, about subject: Subject, seconds: Int)
    {
        let expiry = WallClock.now + seconds + 1
        var notification = Notification(
            id: subject.rawValue, summary: summary, lines: lines, expiry: expiry, playsSound: false)
        notification.image = image
        notification.isTransient = true
        notifier.show(notification) {
            if let error = $0 { Journal.log(.warning, "popup", error.refusal) }
        }
        expiries[subject] = MainLoop.after(milliseconds: seconds * 1000) { [notifier] in
            notifier.withdraw(subject.rawValue)
        }
    }

    /// It stays until it is dismissed or withdrawn.
    func warn(_ summary: String, of failure: Failure, about subject: Subject) {
        unshownWarnings[subject] = Notification(
            id: subject.rawValue, summary: summary,
            lines: [failure.message.capitalised + ".", "Run \"checkem doctor\" to see what to do."],
            expiry: nil,
            playsSound: false)
        warned.insert(subject)
        showUnshownWarnings()
    }

    func withdraw(_ subject: Subject) {
        unshownWarnings[subject] = nil
        if warned.remove(subject) != nil { notifier.withdraw(subject.rawValue) }
    }

    func showUnshownWarnings() {
        let due = unshownWarnings
        unshownWarnings = [:]
        for (subject, notification) in due {
            notifier.show(notification) { [self] error in
                guard let error else { return }
                Journal.log(.warning, "popup", error.refusal)
                guard warned.contains(subject) else { return }
                unshownWarnings[subject] = unshownWarnings[subject] ?? notification
                retry.schedule { [unowned self] in showUnshownWarnings() }
            }
        }
    }
}

extension GLibError {
    /// Without the server's own message, which may quote the popup.
    var refusal: Failure {
        Failure(
            "cannot show a popup: \(isTimeout ? "the server does not answer" : remoteName?.printable ?? "the server has gone")"
        )
    }
}
