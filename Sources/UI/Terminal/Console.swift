import Glibc
import Platform
import Support

/// The command's one voice: results on standard output, and everything else on standard error.
package enum Console {
    package static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1 }

    /// Whether results end in the session's log, where no code belongs.
    package static var logsResults: Bool { isLog(STDOUT_FILENO) }

    /// The same for notes.
    package static var logsNotes: Bool { isLog(STDERR_FILENO) }

    /// Colour needs a terminal, and respects `NO_COLOR`.
    package static let isColourful: Bool = isatty(STDOUT_FILENO) == 1 && allowsColour

    private static var allowsColour: Bool { environment("NO_COLOR") == nil && environment("TERM") != "dumb" }

    /// A line of results.
    package static func print(_ line: String = "") throws(Failure) { try write(Array((line + "\n").utf8)) }

    package static func print(json value: some Encodable) throws { try print(JSON.encode(value)) }

    /// Results as they are.
    package static func write(_ bytes: [UInt8]) throws(Failure) {
        do {
            try Files.write(bytes, descriptor: STDOUT_FILENO)
        } catch {
            endIfNobodyReads()
            throw error
        }
    }

    /// Ends as any filter does whose reader has gone. GLib ignores SIGPIPE, so this has to check.
    package static func endIfNobodyReads() {
        var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
        guard poll(&output, 1, 0) == 1, output.revents & Int16(POLLERR | POLLHUP) != 0 else { return }
        signal(SIGPIPE, SIG_DFL)
        raise(SIGPIPE)
    }

    package static func error(_ message: String) { diagnose("error", .red, message) }

    package static func warn(_ message: String) { diagnose("warning", .yellow, message) }

    package static func hint(_ message: String) { diagnose("hint", .cyan, message) }

    /// A remark that is neither a result nor a diagnostic.
    package static func note(_ message: String) { aside(message + "\n") }

    /// Straight to standard error. If that fails too, there is nowhere left to say so.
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
