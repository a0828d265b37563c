import Support

/// Why the keyring cannot be read just now. None is ever reported as an empty keyring.
package enum KeyringUnavailable: String, Explained, Sendable {
    case locked, absent
    /// The keyring is open, and our own lock is not.
    case closed

    package var failure: Failure {
        switch self {
        case .locked:
            Failure("the keyring is locked", hint: "unlock it, or allow access when it asks, and try again")
        case .closed: Failure("\(Product.name) is locked", remedy: .openLock)
        case .absent:
            Failure("there is no keyring", remedy: .setUpKeyring)
        }
    }
}
