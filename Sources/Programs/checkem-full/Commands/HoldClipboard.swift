import Arguments
import Context
import Helpers
import Names
import OpenVault
import Platform
import Support
import Terminal

/// A popup's Copy button, as the daemon runs it.
enum HoldClipboard {
    static let command = Command(
        "hold-clipboard", "copy the code on standard input, and wait to clear it", isHidden: true
    ) { _, context in
        let copy = try copy(in: context)
        wipeStack()
        try copy?.waitUntilCleared()
    }

    /// This is a separate function, so that the code is gone from this process while it waits.
    @inline(never)
    private static func copy(in context: Context) throws(Failure) -> Clipboard.Copy? {
        try context.handOver(
            JSON.decode(ShownCode.self, from: String(text: Prompt.input(limit: 1024))), copying: true)
    }
}
