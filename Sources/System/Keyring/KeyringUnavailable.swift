import Support

/// Why the keyring cannot be read just now. Neither is ever reported as an empty keyring.
package enum KeyringUnavailable: String, Explained, Sendable {
    case locked, absent

    package var failure: Failure {
        switch self {
        case .locked:
            Failure("the keyring is locked", hint: "unlock it, or allow access when it asks, and try again")
        case .absent:
            Failure("there is no keyring", remedy: .setUpKeyring)
        }
    }
}
