/// A code on its way to the user, with all that is needed to copy it and to remember that it was taken.
package struct ShownCode: Codable, Equatable, Sendable {
    /// The fewest seconds that a code stays on the clipboard, since sites accept one a little late. Time is
    /// counted in whole seconds, so this leaves at least 15.
    private static let shortestStay = 16
    package static let longestStay: Int = 300
    /// The seconds that a HOTP code stays on the clipboard. It never expires, but should not stay for ever.
    private static let hotpStay = 60

    package let digits: String
    /// The Unix seconds during which it is valid, or nil for a HOTP code.
    package let validity: Range<Int>?
    package let fingerprint: UInt64

    package init(_ digits: String, of format: some CodeFormat, at time: Int) {
        self.digits = digits
        validity = format.scheme == .hotp ? nil : format.window(at: time)
        fingerprint = format.fingerprint
    }

    /// When to take it off the clipboard. An expired code was asked for on purpose, and stays for one period.
    package func clearingTime(copiedAt now: Int) -> Int {
        let stay = validity.map { $0.upperBound > now ? $0.upperBound - now : $0.count } ?? Self.hotpStay
        return now + min(max(stay, Self.shortestStay), Self.longestStay)
    }
}
