import CSystemd
import Glibc
import Platform
import Support

/// The daemon's log: structured in the journal, or plain on standard error when that is something else. Never
/// log a secret, a code or anything about a coming GET.
package enum Journal {
    /// syslog's priorities.
    package enum Level: CInt {
        case error = 3
        case warning = 4
        case info = 6
    }

    /// Puts a failure into words, which this module cannot do. A program sets it before it starts a thread.
    package nonisolated(unsafe) static var wording: (Failure) -> String = { $0.code.rawValue }

    /// Logs a line. `event` is a fixed word for `journalctl CHECKEM_EVENT=…`.
    package static func log(_ level: Level, _ event: String, _ message: String) {
        let line = message.printable
        if isJournal(STDERR_FILENO), checkem_journal_send(level.rawValue, event, line) >= 0 { return }
        let text = "checkemd: \(level == .info ? "" : "\(level): ")\(line)\n"
        // With standard error gone too, there is nowhere left to complain.
        try? Files.write(Array(text.utf8), descriptor: STDERR_FILENO)
    }

    package static func log(_ level: Level, _ event: String, _ error: any Error) {
        log(level, event, wording(Failure(error)))
    }
}
