import BackupPolicy
import Merging
import Support

/// The result that a background job sends to the daemon.
package struct JobReport: Codable, Sendable {
    package var news: PhoneNews = PhoneNews()
    /// How many of the phone's entries could not be read.
    package var unreadEntries: Int = 0
    package var failure: Failure?
    /// What went wrong and stopped nothing.
    package var warnings: [Failure] = []
    /// Whether it is time to ask if the backups' password is still known.
    package var suggestsVerifying: Bool = false

    package init(failure: Failure? = nil) { self.failure = failure }

    package var hasNews: Bool { !news.isEmpty || unreadEntries > 0 }
}
