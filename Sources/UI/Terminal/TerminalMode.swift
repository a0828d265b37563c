import CLinux
import Glibc
import Support

/// Changes the terminal's settings, and puts them back when released or when a signal ends the process.
@MainActor
package final class TerminalMode {
    private nonisolated static let fatalSignals = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]

    private let descriptor: CInt

    /// Clears local mode flags, such as `ECHO`. `epilogue` is written to the terminal as it is restored.
    package init(descriptor: CInt, clearing flags: Int32, epilogue: StaticString = "") throws(Failure) {
        self.descriptor = descriptor
        var settings = termios()
        guard tcgetattr(descriptor, &settings) == 0 else { throw .system(.cannotReadTerminalSettings) }
        saved = (descriptor, settings, epilogue)
        for number in Self.fatalSignals { signal(number, restoreAndDie) }
        try clear(flags)
    }

    func clear(_ flags: Int32) throws(Failure) {
        var settings = termios()
        let isRead = tcgetattr(descriptor, &settings) == 0
        settings.c_lflag &= ~tcflag_t(flags)
        guard isRead, tcsetattr(descriptor, TCSADRAIN, &settings) == 0 else {
            throw .system(.cannotSetUpTerminal)
        }
    }

    deinit {
        restore()
        for number in Self.fatalSignals { signal(number, SIG_DFL) }
    }

    package nonisolated static var size: (rows: Int, columns: Int) {
        var size = winsize()
        guard ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0 else { return (24, 80) }
        return (Int(size.ws_row), Int(size.ws_col))
    }
}

/// The settings to restore. It is set before the signal handlers are installed, and only they read it from
/// another thread.
private nonisolated(unsafe) var saved: (descriptor: CInt, settings: termios, epilogue: StaticString)?

private func restore() {
    guard var saved else { return }
    _ = write(saved.descriptor, saved.epilogue.utf8Start, saved.epilogue.utf8CodeUnitCount)
    tcsetattr(saved.descriptor, TCSADRAIN, &saved.settings)
}

private func restoreAndDie(_ number: CInt) {
    restore()
    signal(number, SIG_DFL)
    raise(number)
}
