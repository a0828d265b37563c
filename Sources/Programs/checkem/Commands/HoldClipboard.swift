import Arguments
import Codes
import Glibc
import Helpers
import Platform
import Terminal

enum HoldClipboard {
    private static let copy = Option("copy", "copy it first")
    private static let until = Option("until", value: "TIME", "when the code expires")

    static let command = Command(
        "hold-clipboard", "clear the code on standard input from the clipboard once it has expired",
        options: [copy, until], isHidden: true
    ) { invocation in
        // Outlives the terminal that it was started from. It fails only where we lead a group already.
        setsid()
        let code = String(decoding: try Prompt.input(limit: 64), as: UTF8.self)
        let expiry = try invocation.time(until) ?? 0
        let clearingTime = ClipboardStay.clearingTime(expiry: expiry, copiedAt: WallClock.now)
        if invocation.has(copy) {
            try Clipboard.copy(code, until: clearingTime).waitUntilCleared()
        } else {
            WallClock.sleep(until: min(expiry, clearingTime))
            try Clipboard.clear(ifHolding: Array(code.utf8))
        }
    }
}
