import TestSupport

/// A shell command on a real terminal, in a tmux server that ends with the desktop.
struct Pane {
    private let desktop: TestDesktop
    private let tmux: [String]

    init(_ desktop: TestDesktop, running script: String) throws {
        self.desktop = desktop
        tmux = ["tmux", "-u", "-f", "/dev/null", "-S", desktop.home + "/tmux"]
        try desktop.start(tmux + ["-D"])
        let session =
            tmux + ["-N", "new-session", "-d", "-x", "200", "-y", "50", "bash", "-c", script + "; cat"]
        try waitUntil("tmux is up") { try desktop.run(session).status == 0 }
    }

    /// Returns the screen that shows it.
    @discardableResult
    func wait(for text: String, seconds: Double = 40) throws -> String {
        var screen = ""
        try waitUntil("the terminal shows \(text); it has \(screen)", seconds: seconds) {
            screen = try desktop.run(tmux + ["capture-pane", "-p"]).out
            return screen.contains(text)
        }
        return screen
    }

    func answer(_ question: String, with line: String) throws {
        try wait(for: question)
        _ = try desktop.run(tmux + ["send-keys", "-l", line + "\n"])
    }
}
