import Glibc
import Support

/// Owns a file descriptor.
package struct Descriptor: ~Copyable, Sendable {
    package let number: CInt

    /// Takes the result of the call that opened it; `action` completes "cannot …" if that failed.
    package init(_ number: CInt, to action: @autoclosure () -> String) throws(Failure) {
        guard number >= 0 else { throw .system(action()) }
        self.number = number
    }

    deinit { close(number) }
}
