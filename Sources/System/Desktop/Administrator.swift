import Platform
import Support

/// The few steps that need root.
package enum Administrator {
    private static let secondsToAuthenticate = 300

    /// The desktop asks for an administrator's password.
    package static func run(_ command: [String]) throws(Failure) {
        guard try Subprocess.run(["pkexec"] + command, seconds: secondsToAuthenticate).succeeded else {
            throw Failure(.administratorRefused)
        }
    }

    /// The command as one would type it.
    package static func line(for command: [String]) -> String {
        let isPlain = { (word: String) in
            word.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/.-".contains($0)) }
        }
        return (["sudo"] + command.map { isPlain($0) ? $0 : $0.shellQuoted }).joined(separator: " ")
    }
}
