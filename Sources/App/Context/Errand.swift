import PhoneSync
import Support

/// Work that the daemon has the command do for it, so that the daemon holds no backup's key and no parser.
package enum Errand: String, CaseIterable, Sendable {
    case backup, follow

    /// What the command answers.
    package struct Report: Codable, Sendable {
        package var news: PhoneNews = PhoneNews()
        /// How many of the phone's entries could not be read.
        package var unreadEntries: Int = 0
        package var trouble: Failure?
        /// The trouble that was on record before this run. The record outlives the daemon.
        package var recordedTrouble: Failure?

        package init(trouble: Failure? = nil) { self.trouble = trouble }

        /// The trouble, unless the user has heard of it. `previous` is that of this daemon's last run, which
        /// is on no record if the command did not start or the disk was full.
        package func newTrouble(after previous: Failure?) -> Failure? {
            // A message can name a file that is new each time, so troubles are compared by their remedies.
            let isKnown = [recordedTrouble, previous].contains { $0 != nil && $0?.remedy == trouble?.remedy }
            return isKnown ? nil : trouble
        }
    }
}
