import Desktop
import Platform
import Support

/// Popups that answer the user, and so need none of the planner's patience.
@MainActor
final class Messenger {
    /// Each takes the place of the last of its subject. The planner's ids are hashes, and 0.
    enum Subject: UInt64 { case copying = 2 }

    private let notifier: Notifier
    private var expiries: [Subject: Subscription] = [:]

    init(notifier: Notifier) { self.notifier = notifier }

    func say(_ summary: String, _ lines: [String], about subject: Subject, seconds: Int) {
        let expiry = WallClock.now + seconds
        notifier.show(
            Notification(
                id: subject.rawValue, summary: summary, lines: lines, expiry: expiry, playsSound: false)
        ) {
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
