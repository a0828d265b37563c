import Accounts
import Crypto
import Names
import Support

/// A bare key that the user typed or pasted. Almost any word is valid base32, so it is checked for typos.
package struct TypedKey {
    package let secret: Secret
    /// A warning if the key was accepted, but was probably mistyped.
    package private(set) var warning: Message?

    /// Reads a key in base32. Steam's may also be base64, and mOTP's is hexadecimal.
    package init(_ typed: String, for scheme: Scheme = .totp) throws(Failure) {
        let text = KeyShape.unwrapped(typed)
        // A site may wrap one key anywhere. But lines that are each a whole key are several, unless they are short enough to be its parts.
        let lines = typed.split(whereSeparator: \.isNewline).map(KeyShape.unwrapped).filter { !$0.isEmpty }
        let wholeLines = lines.count(where: KeyShape.isWhole)
        let mayBeSeveral =
            lines.count > 1 && (wholeLines == lines.count || wholeLines > 0 && !KeyShape.isWhole(text))
        let isInShortParts =
            KeyShape.isWhole(text) && lines.allSatisfy { $0.count { !$0.isWhitespace } <= KeyShape.shortest }
        guard !mayBeSeveral || isInShortParts else { throw Failure(.severalBareKeys) }
        let characters = text.utf8.filter(\.isAlphanumeric)
        if (6...8).contains(characters.count) && characters.allSatisfy({ $0 <= UInt8(ascii: "9") }) {
            throw .badInput(
                "that looks like a code, not a key", hint: "sites show the key beside their QR code")
        }
        if scheme == .motp {
            let hex = text.lowercased().filter { !$0.isWhitespace }
            guard hex.allSatisfy(\.isHexDigit) else { throw .badInput("an mOTP key is hexadecimal") }
            secret = Secret(hex.utf8)
        } else if scheme == .steam, let key = KeyShape.steamKey(base64: text) {
            secret = key
        } else {
            try KeyShape.refuseBase64(text)
            secret = try Secret(base32: text.utf8)
            if scheme != .yandex { warning = KeyShape.warning(about: text) }
            if mayBeSeveral {
                warning = "its lines were read as one key; if they are several, add each by itself"
            }
        }
    }
}
