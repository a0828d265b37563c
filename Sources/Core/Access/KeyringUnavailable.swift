import Support

/// Why the keyring cannot be read just now. These are never reported as an empty keyring.
package enum KeyringUnavailable: String, Explained, Sendable {
    case locked, absent
    /// The keyring is open, and our own lock is not.
    case closed

    package var failure: Failure {
        switch self {
        case .locked: Failure(.keyringLocked)
        case .closed: Failure(.lockClosed)
        case .absent: Failure(.noKeyring)
        }
    }
}
