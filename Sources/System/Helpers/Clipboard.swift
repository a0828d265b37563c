import Platform
import Support

/// The one way to the clipboard, for every front end. Each call blocks, on any thread, for a limited time.
package enum Clipboard {
    private typealias Helper = HelperProcess<ClipboardHelper.Reply>

    /// The timeout in seconds. It is longer than the helper's own, whose messages say more.
    private static let timeout = 30

    /// A code on the clipboard. It is cleared on time whether or not this value is kept.
    package struct Copy {
        fileprivate let helper: HelperProcess<ClipboardHelper.Reply>
        package let clearingTime: Int

        /// Waits until the code is cleared. The main process of a systemd unit must, since its exit ends the
        /// helper.
        package func waitUntilCleared() throws(Failure) {
            _ = try helper.next(within: max(0, clearingTime - WallClock.now) + timeout)
        }
    }

    /// Says how the clipboard is reached, or why it cannot be.
    @discardableResult
    package static func check() throws(Failure) -> String {
        guard case .route(let route) = try ask(.check).reply else { throw misunderstood }
        return route
    }

    /// Copies a code, and returns once it can be pasted. It is marked as a secret for clipboard histories,
    /// and is cleared at `clearingTime` unless something else has been copied.
    @discardableResult
    package static func copy(_ code: String, until clearingTime: Int) throws(Failure) -> Copy {
        let arguments = [ClipboardHelper.Request.copy.rawValue, String(clearingTime)]
        let helper = try Helper(ClipboardHelper.name, arguments, input: Array(code.utf8))
        guard try helper.answer(within: timeout).reply == .copied else { throw misunderstood }
        return Copy(helper: helper, clearingTime: clearingTime)
    }

    /// Returns the picture on the clipboard, or else the text, or nothing if there is neither.
    package static func paste() throws(Failure) -> [UInt8] {
        let answer = try ask(.paste)
        guard answer.reply == .pasted else { throw misunderstood }
        return answer.attachment
    }

    /// Clears the clipboard if it still holds `contents`, and returns whether it did.
    @discardableResult
    package static func clear(ifHolding contents: [UInt8]) throws(Failure) -> Bool {
        guard case .cleared(let wasHolding) = try ask(.clear, input: contents).reply else {
            throw misunderstood
        }
        return wasHolding
    }

    private static let misunderstood = Failure.misunderstood(ClipboardHelper.name)

    private static func ask(_ request: ClipboardHelper.Request, input: [UInt8] = []) throws(Failure)
        -> (reply: ClipboardHelper.Reply, attachment: [UInt8])
    {
        try Helper(ClipboardHelper.name, [request.rawValue], input: input).answer(within: timeout)
    }
}
