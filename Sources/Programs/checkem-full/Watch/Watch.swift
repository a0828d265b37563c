import Access
import Arguments
import Config
import Context
import Gets
import Glibc
import Names
import OpenVault
import Platform
import Support
import Terminal
import Wording

/// `checkem watch`: ties a `WatchScreen` to the terminal, the clock and the keyring.
@MainActor
final class Watch {
    nonisolated static let command = Command(
        "watch", "show a live list of codes",
        details:
            "Type to filter, choose with the arrow keys, and press Enter to copy. Esc clears the filter, and then quits.",
        examples: ["checkem watch"]
    ) { _, context in
        guard isatty(STDIN_FILENO) == 1, isatty(STDOUT_FILENO) == 1 else {
            throw Failure("watch needs a terminal", hint: "\"checkem list\" prints the codes once")
        }
        let watch = try Watch(context)
        MainLoop.run { watch.ending != nil }
        watch.mode = nil
        try watch.ending?.get()
    }

    private var context: Context
    private var follower: VaultFollower<Void>?
    private var screen = WatchScreen()
    private var mode: TerminalMode?
    private var alarm: Alarm?
    private lazy var sharing: ScreenSharing = ScreenSharing { [unowned self] in
        attempt { if sharing.isShared { screen.message = nil } }
    }
    private var sources: [AnyObject] = []
    private var ending: Result<Void, any Error>?

    private init(_ surrounding: Context) throws {
        context = surrounding
        // The lock and the keyring ask for their passwords while the terminal is still ordinary.
        try surrounding.run { _ = try $0.open() }
        // A warning on standard error would tear the screen.
        let show: @MainActor (Failure) -> Void = { [weak self] in
            self?.screen.message = Styled($0.message, .yellow)
        }
        context = surrounding.following(sharing) { warning in MainLoop.post { show(warning) } }
        readConfig()
        alarm = try Alarm { [unowned self] in attempt {} }
        follower = try VaultFollower(context, bus: Bus.session()) { _, _ in
        } observer: { [unowned self] state in
            attempt { self.show(state) }
        }
        follower?.refresh()
        sources = [
            MainLoop.whenReadable(STDIN_FILENO) { [unowned self] in attempt(readKeys) },
            MainLoop.onSignal(SIGWINCH) { [unowned self] in attempt {} },
            FileWatch(path: context.configFile.path) { [unowned self] in attempt(readConfig) },
        ]
        attempt(takeTerminal)
    }

    /// Runs `work`, and then draws.
    private func attempt(_ work: () throws -> Void) {
        do {
            try work()
            screen.isShared = sharing.isShared
            let now = context.now
            let size = TerminalMode.size
            // The last column stays empty: writing there makes some terminals wrap.
            let lines = screen.lines(at: now, rows: size.rows, columns: size.columns - 1)
            try Console.write(
                Array(
                    ("\u{1B}[H" + lines.map { $0.rendered() + "\u{1B}[K" }.joined(separator: "\n")
                        + "\u{1B}[J").utf8))
            try alarm?.set(to: now + 1)
        } catch {
            ending = .failure(error)
        }
    }

    /// Switches to the alternate screen, without a cursor or line wrapping, and reads keys as they are pressed.
    private func takeTerminal() throws(Failure) {
        mode = try TerminalMode(
            descriptor: STDOUT_FILENO, clearing: ICANON | ECHO | ISIG,
            epilogue: "\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l")
        try Console.write(Array("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l".utf8))
    }

    private func readConfig() {
        screen.rules = Rules(context.config())
    }

    private func show(_ state: KeyringState<Void>) {
        screen.vault = follower?.vault
        if state.value == nil { screen.message = nil }
        screen.fault = state.failure.map { "Waiting: \($0.message)" }
    }

    private func readKeys() throws(Failure) {
        var bytes = [UInt8](repeating: 0, count: 4096)
        let count = read(STDIN_FILENO, &bytes, bytes.count)
        for key in count > 0 ? Key.keys(in: Array(bytes[..<count])) : [.quit] {
            switch screen.press(key) {
            case .redraw: break
            case .copy(let account): copyCode(of: account)
            case .quit: ending = .success(())
            case .suspend:
                mode = nil
                raise(SIGTSTP)
                try takeTerminal()
            }
        }
    }

    private func copyCode(of account: AccountInfo) {
        guard let vault = screen.vault else { return }
        let hidesCodes = screen.rules.config.privacy.hidesCodes || !vault.allows(.code)
        do {
            var shown = "the code"
            try context.takeCode(of: account, from: vault, CodeRequest(copies: true)) { event in
                switch event {
                case .made(let code):
                    if !hidesCodes { shown = code.digits }
                    // A HOTP code is spent by now, and would be lost if the message did not hold it.
                    screen.message = Styled(
                        "\(code.validity == nil && !screen.isShared ? code.digits : shown.capitalised) was not copied: ",
                        .red)
                case .copied(let time):
                    screen.message = Styled(
                        "Copied \(shown) from \(account.title), for \(time - context.now)s ", .green)
                case .phoneLeftBehind:
                    screen.message = screen.message.map {
                        $0 + Styled("The phone's counter is now behind ", .yellow)
                    }
                case .collected(let reward?) where !hidesCodes:
                    screen.message = reward.kind.styledTitle + " Copied and collected. \(reward.title.text)"
                case .collected: screen.message = Styled("Copied and collected", .green)
                }
            }
        } catch {
            let failure = Failure(error)
            screen.message =
                (screen.message ?? "")
                + Styled(failure.message + (failure.advice.map { "; \($0)" } ?? ""), .red)
        }
    }
}
