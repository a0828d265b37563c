import Glibc
import Support

extension Failure {
    /// The system's reason for a failed call, such as "permission denied".
    package init(errno number: CInt) {
        self.init(.reported, ["text": String(cString: strerror(number)).lowercased()])
    }

    /// A failed system call, as in "cannot read gets.toml: permission denied".
    package static func system(_ action: Code, path: String? = nil, code: CInt = errno) -> Failure {
        Failure(errno: code).at(action, path.map { ["path": $0.printable] } ?? [:])
    }

}
