/// Tells a key's own continuation from what merely follows it. Base32 takes any letters, so a wrong guess
/// gives wrong codes and no error.
enum KeyShape {
    /// In base32 characters, for keys of 80 to 512 bits.
    private static let usualLengths = [16, 26, 32, 52, 64, 103]

    static func isPlausible(length: Int) -> Bool {
        usualLengths.contains(length) || length >= 16 && length.isMultiple(of: 8)
    }

    /// Whether `start` has a length that sites do not issue, and `rest` makes it one that they do.
    static func isCompleted(_ start: Substring, by rest: some StringProtocol) -> Bool {
        !usualLengths.contains(start.count) && hasUsualLength(start + rest)
    }

    /// Without the remark in "KEY - old phone". A key in groups, or with a stray space, stays whole.
    static func withoutRemark(_ value: Substring) -> Substring {
        let pieces = value.split(whereSeparator: \.isWhitespace)
        guard pieces.count > 1, pieces[0].count >= usualLengths[0], pieces[1].count != pieces[0].count
        else { return value }
        let isOfOneCase = !value.contains(where: \.isLowercase) || !value.contains(where: \.isUppercase)
        return isOfOneCase && hasUsualLength(pieces.joined()) ? value : pieces[0]
    }

    private static func hasUsualLength(_ key: some StringProtocol) -> Bool {
        key.utf8.allSatisfy { $0.isAlphanumeric || $0 == UInt8(ascii: "=") }
            && usualLengths.contains(key.prefix { $0 != "=" }.count)
    }
}
