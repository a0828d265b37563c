import Glibc
import Platform

/// A bar on standard error that only moves forward. It appears on a terminal, after half a second.
package final class ProgressBar {
    private let label: String
    private let isWanted = isatty(STDERR_FILENO) == 1 && environment("TERM") != "dumb"
    private var nextDraw = WallClock.monotonicMilliseconds + 500
    private var fraction = 0.0
    private var isShown = false

    package init(_ label: String) { self.label = label }

    deinit { hide() }

    package func advance(to fraction: Double) {
        self.fraction = min(max(self.fraction, fraction), 1)
        guard isWanted, case let now = WallClock.monotonicMilliseconds, now >= nextDraw else { return }
        nextDraw = now + 80
        isShown = true
        let line =
            Styled("\(label) ") + bar(self.fraction, width: 24, style: .cyan)
            + " \(Int(self.fraction * 100))%"
        Console.aside("\r\(line.rendered())\u{1B}[K")
    }

    /// Clears the line for other output. The next `advance` brings the bar back.
    package func hide() {
        guard isShown else { return }
        Console.aside("\r\u{1B}[K")
        nextDraw = 0
        isShown = false
    }
}

/// Runs `work` with a bar that it advances.
package func showingProgress<Value>(_ label: String, _ work: ((Double) -> Void) throws -> Value) rethrows
    -> Value
{
    let bar = ProgressBar(label)
    defer { bar.hide() }
    return try work(bar.advance)
}
