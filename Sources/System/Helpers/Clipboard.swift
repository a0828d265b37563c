import Platform
import Support

/// The one way to the clipboard, for every front end. Each call blocks, on any thread, for a limited time.
package enum Clipboard {
    private typealias Helper = HelperProcess<ClipboardHelper.Reply>

    /// Longer than the helper's own limits, whose messages say more.
    private static let timeout = 30

    /// A code on the clipboard. It is cleared on time whether or not this value is kept.
    package struct Copy {
        fileprivate let helper: HelperProcess<ClipboardHelper.Reply>
        package let clearingTime: Int

        /// For a process whose end would end the helper too, as the main one of a systemd unit does.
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

    /// Returns once the code can be pasted. It is marked as a secret for clipboard histories, and goes at
    /// `clearingTime` unless something else has been copied.
    @discardableResult
    package static func copy(_ code: String, until clearingTime: Int) throws(Failure) -> Copy {
        let arguments = [ClipboardHelper.Request.copy.rawValue, String(clearingTime)]
        let helper = try Helper(ClipboardHelper.name, arguments, input: Array(code.utf8))
        guard try helper.answer(within: timeout).reply == .copied else { throw misunderstood }
        return Copy(helper: helper, clearingTime: clearingTime)
    }

    /// A picture's file if there is one, or else the text; empty if there is neither.
    package static func paste() throws(Failure) -> [UInt8] {
        let answer = try ask(.paste)
        guard answer.reply == .pasted else { throw misunderstood }
        return answer.attachment
    }

    /// Leaves alone whatever was copied since. Returns whether it cleared anything.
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
