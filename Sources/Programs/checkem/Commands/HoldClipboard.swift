import Accounts
import Arguments
import Support
import Terminal

/// A popup's Copy button, as the daemon runs it.
enum HoldClipboard {
    static let command = Command(
        "hold-clipboard", "copy the code on standard input, and wait to clear it", isHidden: true
    ) { _, context in
        let code = try JSON.decode(ShownCode.self, from: String(text: Prompt.input(limit: 1024)))
        try context.handOver(code, copying: true)?.waitUntilCleared()
    }
}
