import Support

/// Why a whole file gave nothing.
package struct Unreadable: Explained, Equatable {
    package enum Cause: Sendable {
        /// Ask for one and read the file again.
        case passwordNeeded
        case wrongPassword
        /// The format has one check for both.
        case wrongPasswordOrDamaged
        case damaged
        case unknownFormat
        /// Understood, but past a limit or made so that no other app can open it.
        case refused
    }

    package let cause: Cause
    package let failure: Failure

    package init(_ cause: Cause, _ failure: Failure) {
        self.cause = cause
        self.failure = failure
    }

    package init(_ cause: Cause, _ message: String, hint: String? = nil) {
        self.init(cause, Failure(message, hint: hint))
    }

    /// Whether it is worth asking for a password, or for another one.
    package var wantsPassword: Bool {
        [.passwordNeeded, .wrongPassword, .wrongPasswordOrDamaged].contains(cause)
    }

    static let wrongPassword = Unreadable(.wrongPassword, "the password is wrong")
    static let wrongPasswordOrDamaged = Unreadable(
        .wrongPasswordOrDamaged,
        "the password is wrong, or the file is damaged (its format cannot tell which)")
    static let tooManyEntries = Unreadable(
        .refused, "there are more entries than the limit of \(Limits.accounts.counted("account"))")
}

extension Failure {
    /// The password is proven right, and yet the rest does not decrypt.
    static let failedCheck = Failure("the password is right, but the encrypted data has been changed or cut")
}

/// Tries a password as it was typed, and then with its accents composed and decomposed, since keyboards differ.
package func tryingEachForm<Value, Thrown: Error>(
    of password: String, _ open: (String) throws(Thrown) -> Value
) throws(Thrown) -> Value {
    let others = [password.composed, password.decomposed].filter { !$0.utf8.elementsEqual(password.utf8) }
    do { return try open(password) } catch  where (error as? Unreadable)?.wantsPassword == true {
        // The failure of the password as typed is the one to tell.
        for form in others { if let value = try? open(form) { return value } }
        throw error
    }
}
