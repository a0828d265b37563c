import Glibc
import Support

/// Owns a file descriptor.
package struct Descriptor: ~Copyable, Sendable {
    package let number: CInt

    /// Takes the result of the call that opened it, and throws `action` with the system's reason if that failed.
    package init(_ number: CInt, or action: Failure.Code, path: String? = nil) throws(Failure) {
        guard number >= 0 else { throw .system(action, path: path) }
        self.number = number
    }

    deinit { close(number) }
}
