import Accounts
import Crypto
import Names
import Support

/// A key that somebody typed or pasted by itself. Almost any word is valid base32, so slips need a second look.
package struct TypedKey {
    package let secret: Secret
    /// A warning, for a key that is taken although it is likely a slip.
    package private(set) var caution: Message?
    package var warning: String? { caution?.text }  // TRANSITIONAL

    /// Steam's key may be base64, and mOTP's is hexadecimal.
    package init(_ text: String, for scheme: Scheme = .totp) throws(Failure) {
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
            if scheme != .yandex { caution = KeyShape.warning(about: text) }
        }
    }
}
