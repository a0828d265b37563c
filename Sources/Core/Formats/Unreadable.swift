import Support

/// The reason why a whole file could not be imported.
package struct Unreadable: Explained, Equatable {
    package enum Cause: Sendable {
        /// The caller should ask for a password and read the file again.
        case passwordNeeded
        case wrongPassword
        /// The format cannot tell a wrong password from damage.
        case wrongPasswordOrDamaged
        case damaged
        case unknownFormat
        /// The format is known, but the file is past a limit, or made so that no other app can open it.
        case refused
    }

    package let cause: Cause
    package let failure: Failure

    package init(_ cause: Cause, _ failure: Failure) {
        self.cause = cause
        self.failure = failure
    }

    package init(
        _ cause: Cause, saying wording: Message, _ values: Message.Values = [:], hint: Message? = nil
    ) {
        self.init(cause, .badInput(wording, values, hint: hint))
    }

    /// Whether it is worth asking for a password, or for another one.
    package var wantsPassword: Bool {
        [.passwordNeeded, .wrongPassword, .wrongPasswordOrDamaged].contains(cause)
    }

    static let wrongPassword = Unreadable(.wrongPassword, saying: "the password is wrong")
    static let wrongPasswordOrDamaged = Unreadable(
        .wrongPasswordOrDamaged,
        saying: "the password is wrong, or the file is damaged (its format cannot tell which)")
    static let tooManyEntries = Unreadable(
        .refused, saying: "there are more entries than the limit of {limit}", ["limit": Message.accountLimit])
}

extension Failure {
    /// A parser's failure, with its sentence and the values of that sentence's labels.
    static func badInput(
        _ wording: Message, _ values: Message.Values = [:], hint: Message? = nil, remedy: Remedy? = nil
    ) -> Failure {
        Failure(
            .unreadableInput, saying: wording.with(values.mapValues(\.messageValue)), hint: hint,
            remedy: remedy)
    }

    static let cutShort = badInput("it is cut short")
    static let openQuote = badInput("a quote is never closed, so the rest of the file is lost")
    static let oversizedEntry = badInput(
        "the entry is larger than the limit of {size} KiB", ["size": Limits.accountBytes >> 10])
    static let failedCheck = badInput("the password is right, but the encrypted data has been changed or cut")
    static let emptyPassword = Failure(saying: "the password is empty")
}

/// Tries a password as it was typed, and then with its accents composed and decomposed, since keyboards differ.
package func tryingEachForm<Value, Thrown: Error>(
    of password: String, _ open: (String) throws(Thrown) -> Value
) throws(Thrown) -> Value {
    let others = [password.composed, password.decomposed].filter { !$0.utf8.elementsEqual(password.utf8) }
    do { return try open(password) } catch  where (error as? Unreadable)?.wantsPassword == true {
        // If no other form works, report the failure of the password as typed.
        for form in others { if let value = try? open(form) { return value } }
        throw error
    }
}
