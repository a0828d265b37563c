import Gets

/// A popup that answers the user or warns them, and is about no GET. A pause does not hold it back.
package struct StatusPopup: Equatable, Sendable {
    /// A popup takes the place of the last one of its subject.
    package enum Subject: UInt64, Sendable {
        case config, limitOffer, copying, collecting, settings, loss, backup, following, phone, password,
            lock, plainKeyring
    }

    package let subject: Subject
    let summary: String
    /// A locked screen does not show these.
    let lines: [String]
    /// Nil stays until it is dismissed or taken back.
    let expiry: Int?
    let badge: Kind?

    package init(
        _ subject: Subject, _ summary: String, _ lines: [String], until expiry: Int? = nil, badge: Kind? = nil
    ) {
        self.subject = subject
        self.summary = summary
        self.lines = lines
        self.expiry = expiry
        self.badge = badge
    }
}
