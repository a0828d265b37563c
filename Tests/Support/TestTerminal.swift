/// A real terminal (tmux, 100 by 24) inside a test desktop, running one shell command.
package final class TestTerminal {
    private let desktop: TestDesktop
    private let tmux: [String]

    package init(_ desktop: TestDesktop, _ command: String) throws {
        self.desktop = desktop
        tmux = [
            "tmux", "-u", "-f", "/dev/null", "-S", "\(desktop.home)/tmux-\(UInt32.random(in: 0 ... .max))",
        ]
        try send("new-session", "-d", "-x", "100", "-y", "24", "bash", "-c", command + "; exec cat")
    }

    deinit { _ = try? send("kill-server") }

    package var screen: String { get throws { try send("capture-pane", "-p") } }

    /// Text, or tmux's names for keys.
    package func press(_ keys: String...) throws { for key in keys { try send("send-keys", key) } }

    package func resize(columns: Int, rows: Int) throws {
        try send("resize-window", "-x", "\(columns)", "-y", "\(rows)")
    }

    /// Returns the screen.
    @discardableResult
    package func wait(for text: String) throws -> String {
        var last = ""
        try waitUntil("the terminal shows \(text):\n\(last)") {
            last = try screen
            return last.contains(text)
        }
        return last
    }

    @discardableResult
    private func send(_ arguments: String...) throws -> String {
        let output = try desktop.run(tmux + arguments)
        guard output.status == 0 else { throw TestFailure("tmux \(arguments) failed: \(output.err)") }
        return output.out
    }
}
