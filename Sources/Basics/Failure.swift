import Glibc

/// Something went wrong, in words for the user. It never holds a secret or a code.
package struct Failure: Error, Equatable, CustomStringConvertible {
    /// What failed and to which thing, in lower case and without a full stop.
    package let message: String
    /// The next step, where there is a concrete one.
    package let hint: String?

    package init(_ message: String, hint: String? = nil) {
        self.message = message
        self.hint = hint
    }

    /// Any error as a failure, for the places that report them.
    package init(_ error: any Error) {
        self = error as? Failure ?? (error as? any Explained)?.failure ?? Failure(String(describing: error))
    }

    /// A failed system call, as in "cannot read gets.toml: permission denied".
    package static func system(_ action: @autoclosure () -> String, code: CInt = errno) -> Failure {
        Failure("cannot \(action()): \(String(cString: strerror(code)).lowercased())")
    }

    /// The same failure, located: "backup.json: …".
    package func at(_ place: String) -> Failure { Failure("\(place): \(message)", hint: hint) }

    package var description: String { message }
}

/// An error that callers tell apart by its type, and that can also be put into words.
package protocol Explained: Error {
    var failure: Failure { get }
}
