import Support

/// That backups are on. It stands beside gets.toml, so that they go on whatever becomes of that.
package struct BackupSetup: Codable, Equatable, Sendable {
    private static let secondsBetweenChecks = 90 * LocalCalendar.secondsPerDay

    package var folder: String
    /// When the user last gave the password, or was reminded of it.
    package var passwordTime: Int
    /// Which key they are made with. A home folder that has moved to a new machine finds its key by this.
    package var keyID: String?

    package init(folder: String, passwordTime: Int, keyID: String?) {
        self.folder = folder
        self.passwordTime = passwordTime
        self.keyID = keyID
    }

    /// Whether to suggest proving that the password is still known.
    package func wantsCheck(at now: Int) -> Bool {
        // A time from the future would put it off for as long as the clock was wrong.
        !(now - Self.secondsBetweenChecks + 1...now + Self.secondsBetweenChecks).contains(passwordTime)
    }
}
