import Crypto
import OTP
import Support

/// A key that somebody typed or pasted by itself. Almost any word is valid base32, so slips need a second look.
package struct TypedKey {
    package let secret: Secret
    /// A warning, for a key that is taken although it is likely a slip.
    package let doubt: String?

    package init(_ text: String) throws(Failure) {
        let characters = text.utf8.filter(\.isAlphanumeric)
        if (6...8).contains(characters.count) && characters.allSatisfy({ $0 <= UInt8(ascii: "9") }) {
            throw Failure(
                "that looks like a code, not a key", hint: "sites show the key beside their QR code")
        }
        secret = try Secret(base32: text.utf8)
        doubt =
            KeyShape.isPlausible(length: characters.count)
            ? nil
            : "few keys have \(characters.count.counted("character")); if the site refuses the code, check the key"
    }
}
