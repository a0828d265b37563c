/// A code on its way to the user, with all that is needed to copy it and to remember that it was taken.
package struct ShownCode: Codable, Equatable, Sendable {
    /// Sites accept a code a little late, so one copied in its last seconds is still worth pasting. Time is
    /// counted in whole seconds, and this leaves 15 even when the present one is almost over.
    private static let shortestStay = 16
    package static let longestStay: Int = 300
    /// A HOTP code never expires, but should not lie on the clipboard for ever.
    private static let hotpStay = 60

    package let digits: String
    /// Nil for a HOTP code.
    package let validity: Range<Int>?
    package let fingerprint: UInt64

    package init(_ digits: String, of format: some CodeFormat, at time: Int) {
        self.digits = digits
        validity = format.scheme == .hotp ? nil : format.window(at: time)
        fingerprint = format.fingerprint
    }

    /// When to take it off the clipboard. A code that is already over was asked for on purpose, and gets a period.
    package func clearingTime(copiedAt now: Int) -> Int {
        let stay = validity.map { $0.upperBound > now ? $0.upperBound - now : $0.count } ?? Self.hotpStay
        return now + min(max(stay, Self.shortestStay), Self.longestStay)
    }
}
