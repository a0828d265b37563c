import Crypto
import Support

/// Tests for what real keys look like. Base32 accepts any letters, so a typo gives wrong codes and no error.
enum KeyShape {
    /// The usual lengths in base32 characters, for keys of 80 to 512 bits.
    private static let usualLengths = [16, 26, 32, 52, 64, 103]
    static let shortest = 16
    /// A key as its owner saw it: on one line, and without what is invisible. Every test of its shape starts from this.
    static func unwrapped(_ text: some StringProtocol) -> String {
        let lines = String(String.UnicodeScalarView(text.unicodeScalars.filter { !$0.isInvisible })).split(
            whereSeparator: \.isNewline
        ).map(\.trimmed)
        // Where a line was broken, the groups are no longer known.
        return lines.count == 1 ? lines[0] : lines.joined().filter { !$0.isWhitespace }
    }

    /// A warning for a key that is accepted, but was probably mistyped.
    static func warning(about key: String) -> Message? {
        let key = unwrapped(key)
        let length = key.utf8.count(where: \.isAlphanumeric)
        let groups = key.split { $0.isWhitespace || $0 == "+" }.map { $0.utf8.count(where: \.isAlphanumeric) }
        let isEven = groups.dropLast().allSatisfy { $0 == groups[0] && $0 < shortest }
        guard usualLengths.contains(length) || length >= shortest && length.isMultiple(of: 8) else {
            return Message(
                "few keys have {count} character; if the site refuses the code, check the key",
                plural: "few keys have {count} characters; if the site refuses the code, check the key",
                ["count": length])
        }
        return isEven
            ? nil
            : "the key has a space in it, and was read as one; if the site refuses the code, check the key"
    }

    /// Whether the text is a key of a usual length in one letter case, but for its spaces and padding.
    static func isWhole(_ text: some StringProtocol) -> Bool {
        let key = unwrapped(text).filter { !$0.isWhitespace && $0 != "=" }
        return usualLengths.contains(key.count) && key.allSatisfy { $0.isLetter || $0.isNumber }
            && !hasBothCases(text)
    }

    static func isKey(_ text: String) -> Bool { isWhole(text) && (try? Secret(base32: text.utf8)) != nil }

    /// Whether a word is in capitals and digits, and of a length that keys have and ids do not.
    static func isUnmistakable(_ word: some Collection<UInt8>) -> Bool {
        let digits = UInt8(ascii: "2")...UInt8(ascii: "7")
        let letters = UInt8(ascii: "A")...UInt8(ascii: "Z")
        return [16, 32, 52, 64, 103].contains(word.count)
            && word.allSatisfy { digits.contains($0) || letters.contains($0) }
            && word.contains(where: digits.contains) && word.contains { $0 > UInt8(ascii: "F") }
    }

    /// Whether a key stands anywhere in the text, unbroken or in groups of four.
    static func occurs(in text: String) -> Bool {
        var run = 0
        for word in text.withoutLayoutMarks.utf8.split(whereSeparator: { !$0.isAlphanumeric }) {
            let isKeyLike = !hasBothCases(Substring(word))
            run = isKeyLike && word.count == 4 ? run + 4 : 0
            if run >= shortest || isKeyLike && word.count >= shortest { return true }
        }
        return false
    }

    static func hasBothCases(_ text: some StringProtocol) -> Bool {
        text.contains(where: \.isUppercase) && text.contains(where: \.isLowercase)
    }

    /// Decodes a Steam key: 20 bytes in base64. Such text can be valid base32 too, so its shape decides.
    static func steamKey(base64 text: String) -> Secret? {
        let text = unwrapped(text)
        guard text.hasSuffix("=") || hasBothCases(text), !text.contains("-"),
            let bytes = [UInt8](base64: text.utf8), bytes.count == 20
        else { return nil }
        return Secret(bytes)
    }

    static func refuseBase64(_ text: String) throws(Failure) {
        guard hasBothCases(text), steamKey(base64: text) != nil else { return }
        throw .badInput(
            "the key looks like Steam's base64, and the account is not a Steam account",
            hint: "put steam:// before it")
    }
}
