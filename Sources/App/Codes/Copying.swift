import Helpers
import Support

/// How long a code lies on the clipboard.
package enum ClipboardStay {
    /// Sites accept a code a little late, so one copied in its last seconds is still worth pasting. Time is
    /// counted in whole seconds, and this leaves 15 even when the present one is almost over.
    private static let shortest = 16
    /// However long a code is good for.
    package static let longest: Int = 300

    package static func clearingTime(expiry: Int, copiedAt now: Int) -> Int {
        now + min(max(expiry - now, shortest), longest)
    }
}

extension TakenCode {
    /// Blocks until the code can be pasted, and returns the time at which it is cleared.
    package func copy(at now: Int) throws(Failure) -> Int {
        let time = clearingTime(copiedAt: now)
        try Clipboard.copy(code, until: time)
        return time
    }
}
