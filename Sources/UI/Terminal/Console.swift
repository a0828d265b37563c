import Glibc
import Platform
import Support

/// Writes all of the command's output: results to standard output, and everything else to standard error.
package enum Console {
    package static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1 }

    /// Whether results end in the session's log, where no code belongs.
    package static var logsResults: Bool { isLog(STDOUT_FILENO) }

    /// Whether notes end in the session's log.
    package static var logsNotes: Bool { isLog(STDERR_FILENO) }

    /// Whether results are coloured. That needs a terminal, and respects `NO_COLOR`.
    package static let isColourful: Bool = isatty(STDOUT_FILENO) == 1 && allowsColour

    private static var allowsColour: Bool { environment("NO_COLOR") == nil && environment("TERM") != "dumb" }

    /// Prints a line of results.
    package static func print(_ line: String = "") throws(Failure) { try write(Array((line + "\n").utf8)) }

    package static func print(json value: some Encodable) throws { try print(JSON.encode(value)) }

    /// Writes results byte for byte.
    package static func write(_ bytes: [UInt8]) throws(Failure) {
        do {
            try Files.write(bytes, descriptor: STDOUT_FILENO)
        } catch {
            endIfNobodyReads()
            throw error
        }
    }

    /// Ends the process by SIGPIPE, as any filter does, if its reader has gone. GLib ignores SIGPIPE, so this
    /// has to check.
    package static func endIfNobodyReads() {
        var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
        guard poll(&output, 1, 0) == 1, output.revents & Int16(POLLERR | POLLHUP) != 0 else { return }
        signal(SIGPIPE, SIG_DFL)
        raise(SIGPIPE)
    }

    package static func error(_ message: String) { diagnose("error", .red, message) }

    package static func warn(_ message: String) { diagnose("warning", .yellow, message) }

    package static func hint(_ message: String) { diagnose("hint", .cyan, message) }

    /// Prints a remark that is neither a result nor a diagnostic.
    package static func note(_ message: String) { aside(message + "\n") }

    /// Writes straight to standard error. A failure is ignored, since there is nowhere left to report it.
    package static func aside(_ text: String) {
        try? Files.write(Array(text.utf8), descriptor: STDERR_FILENO)
    }

    private static func diagnose(_ label: String, _ style: Style, _ message: String) {
        let lines = message.split(separator: "\n", omittingEmptySubsequences: false).map {
            $0.withoutKey.printable
        }
        let tag = Styled("\(label):", style, .bold).rendered(
            colour: isatty(STDERR_FILENO) == 1 && allowsColour)
        note("checkem: \(tag) \(lines.joined(separator: "\n"))")
    }
}
