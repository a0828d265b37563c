/// Finds where malformed JSON first goes wrong, by its punctuation alone, since Foundation does not say.
struct JSONOutline {
    private static let foundationsNestingLimit = 512
    /// The first mistake found. Only the usual ones of hand editing and cut downloads are recognised. It
    /// never quotes the text.
    private(set) var fault: Failure?

    private var line = 1
    private var closers: [Unicode.Scalar] = []
    private var isInString = false
    private var isEscaped = false
    private var followsValue = false

    init(_ text: String) {
        for byte in text.utf8 where fault == nil {
            if isInString { take(inString: Unicode.Scalar(byte)) } else { take(Unicode.Scalar(byte)) }
            if byte == UInt8(ascii: "\n") { line += 1 }
        }
        if isInString || !closers.isEmpty { note(Failure(.jsonCutShort)) }
    }

    private mutating func take(inString scalar: Unicode.Scalar) {
        if scalar == "\n" { note(Failure(.jsonUnclosedString)) }
        isInString = isEscaped || scalar != "\""
        isEscaped = !isEscaped && scalar == "\\"
    }

    private mutating func take(_ scalar: Unicode.Scalar) {
        switch scalar {
        case " ", "\t", "\r", "\n": break
        case "\"", "[", "{":
            if followsValue { note(Failure(.jsonSeparatorMissing)) }
            isInString = scalar == "\""
            followsValue = isInString
            if !isInString { closers.append(scalar == "[" ? "]" : "}") }
            if closers.count > Self.foundationsNestingLimit {
                note(Failure(.jsonTooDeep, ["count": Self.foundationsNestingLimit]))
            }
        case "]", "}":
            if closers.popLast() != scalar { note(Failure(.jsonUnmatchedBracket)) }
            followsValue = true
        case ",", ":": followsValue = false
        // These characters spell numbers, true, false and null.
        case "0"..."9", "+", "-", ".", "E", "a", "e", "f", "l", "n", "r", "s", "t", "u": followsValue = true
        default: note(Failure(.jsonUnquotedText))
        }
    }

    private mutating func note(_ cause: Failure) {
        if fault == nil { fault = cause.at(.line, ["line": String(line)]) }
    }
}
