/// The checkem-clipboard program. A clipboard is a promise by a running program to hand over what was
/// copied, so one stays behind for that, and takes the code back when its time is up.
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
        /// Empties the clipboard if `paste` would give these bytes, but for blanks.
        case clear
    }

    package enum Reply: Codable, Equatable {
        case route(String)
        case copied
        case pasted
        case cleared(Bool)
    }
}
