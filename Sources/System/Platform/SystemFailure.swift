import Glibc
import Support

extension Failure {
    /// A failed system call, as in "cannot read gets.toml: permission denied".
    package static func system(_ action: @autoclosure () -> String, code: CInt = errno) -> Failure {
        Failure("cannot \(action()): \(String(cString: strerror(code)).lowercased())")
    }

}
