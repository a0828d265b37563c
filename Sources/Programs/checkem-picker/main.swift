import Glibc
import Helpers
import Icons
import Identity
import Platform
import Support
import Toolkit
import Wording

// The window of a command that has no terminal. It reads `PickerPage`s from standard input, and writes `PickerAnswer`s.

/// Holds the pages that come before the window is ready.
@MainActor
final class Conversation {
    private let application = Application(id: PickerPage.applicationID, name: Product.name)
    private lazy var audience = AudienceWatch { [unowned self] in window?.audienceChanged() }
    private var window: PickerWindow?
    private var waiting: [PickerPage?] = []

    func run() throws(Failure) -> Never {
        // Both take a while, and go on while the toolkit starts.
        audience.look()
        try Threads(name: "pages").run {
            while let line = readLine(), let page = try? JSON.decode(PickerPage.self, from: line) {
                MainLoop.post { self.take(page) }
            }
            MainLoop.post { self.take(nil) }
        }
        let status = application.run(arguments: [CommandLine.arguments[0]]) { [self] _ in start() }
        // The thread that reads holds standard input, which `exit` would wait for.
        _exit(status)
    }

    /// A second start only raises the window.
    private func start() {
        if let window { return window.raise() }
        window = PickerWindow(application, audience: audience) { [application] in
            do { try HelperMessage.send($0) } catch { application.quit() }
        }
        for page in waiting { take(page) }
        waiting = []
    }

    /// Nil is the end of the input.
    private func take(_ page: PickerPage?) {
        guard let window else { return waiting.append(page) }
        if let page { window.show(page) } else { application.quit() }
    }
}

HelperMessage<PickerAnswer>.serve {
    guard isatty(STDIN_FILENO) != 1 else { throw Failure("it is started by \"checkem pick\"") }
    // For so small a window, starting the graphics card's driver would take longer than all the drawing.
    setenv("GSK_RENDERER", "cairo", 0)
    try Conversation().run()
}
