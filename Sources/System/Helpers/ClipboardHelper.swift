/// The checkem-clipboard program. A running program must serve what was copied, so the helper stays behind to
/// do that, and clears the code when its time is up.
package enum ClipboardHelper {
    package static let name: String = "checkem-clipboard"

    /// Its first argument. What is copied or compared comes on standard input.
    package enum Request: String {
        /// Says how the clipboard is reached, and leaves it alone.
        case check
        /// Offers the text, answers, and stays to clear it at the Unix time in the second argument.
        case copy
        /// Attaches the picture or else the text that is there.
        case paste
        /// Empties the clipboard if `paste` would give these bytes, ignoring white space.
        case clear
    }

    package enum Reply: Codable, Equatable {
        case route(String)
        case copied
        case pasted
        case cleared(Bool)
    }
}
