import Support

/// The record that backups are on. It is kept outside gets.toml, so that they continue if that file breaks.
package struct BackupSetup: Codable, Equatable, Sendable {
    private static let secondsBetweenChecks = 90 * LocalCalendar.secondsPerDay

    package var folder: String
    /// When the user last gave the password, or was reminded of it.
    package var passwordTime: Int
    /// The id of the backups' key. A home folder that has moved to a new machine finds its key by this.
    package var keyID: String?

    package init(folder: String, passwordTime: Int, keyID: String?) {
        self.folder = folder
        self.passwordTime = passwordTime
        self.keyID = keyID
    }

    /// Whether to suggest proving that the password is still known.
    package func wantsCheck(at now: Int) -> Bool {
        // Distrust a time far in the future, or it would delay the check for as long as the clock was wrong.
        !(now - Self.secondsBetweenChecks + 1...now + Self.secondsBetweenChecks).contains(passwordTime)
    }
}
