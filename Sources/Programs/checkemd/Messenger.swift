import Desktop
import Platform
import Support

/// Popups that answer the user, and so need none of the planner's patience.
@MainActor
final class Messenger {
    /// Each takes the place of the last of its subject. The planner's ids are hashes, 0 and 1.
    enum Subject: UInt64 {
        case copying = 2
        case collecting, settings
    }

    private let notifier: Notifier
    private var expiries: [Subject: Subscription] = [:]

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
}

extension GLibError {
    /// Without the server's own message, which may quote the popup.
    var refusal: Failure {
        Failure(
            "cannot show a popup: \(isTimeout ? "the server does not answer" : remoteName?.printable ?? "the server has gone")"
        )
    }
}
