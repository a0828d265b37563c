import Gets
import Support

/// A popup that answers the user or warns them, and is about no GET. A pause holds back only the count of
/// missed GETs.
package struct StatusPopup: Equatable, Sendable {
    /// What a popup is about. A new popup replaces the last one with the same subject.
    package enum Subject: UInt64, Sendable {
        case config, limitOffer, copying, collecting, settings, loss, backup, following, phone, password,
            lock, plainKeyring, missed
    }

    package let subject: Subject
    let title: Message
    /// The lines under the title, which a locked screen does not show.
    let body: [Message]
    /// The time to take it down, or nil to keep it until it is dismissed or withdrawn.
    let expiry: Int?
    let badge: Kind?

    package init(
        _ subject: Subject, title: Message, body: [Message], until expiry: Int? = nil, badge: Kind? = nil
    ) {
        self.subject = subject
        self.title = title
        self.body = body
        self.expiry = expiry
        self.badge = badge
    }
}
