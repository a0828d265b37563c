/// Where malformed JSON first goes wrong, by its punctuation alone. Foundation's decoder does not say.
struct JSONOutline {
    private static let foundationsNestingLimit = 512
    /// Knows the usual slips of a hand or a download, not every one. It never quotes the text.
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
        if isInString || !closers.isEmpty { note("the JSON is cut short") }
    }

    private mutating func take(inString scalar: Unicode.Scalar) {
        if scalar == "\n" { note("a closing quotation mark is missing") }
        isInString = isEscaped || scalar != "\""
        isEscaped = !isEscaped && scalar == "\\"
    }

    private mutating func take(_ scalar: Unicode.Scalar) {
        switch scalar {
        case " ", "\t", "\r", "\n": break
        case "\"", "[", "{":
            if followsValue { note("a comma or a colon is missing") }
            isInString = scalar == "\""
            followsValue = isInString
            if !isInString { closers.append(scalar == "[" ? "]" : "}") }
            if closers.count > Self.foundationsNestingLimit {
                note("the JSON is nested deeper than the limit of \(Self.foundationsNestingLimit) levels")
            }
        case "]", "}":
            if closers.popLast() != scalar { note("a bracket has no partner") }
            followsValue = true
        case ",", ":": followsValue = false
        // What numbers, true, false and null are spelled with.
        case "0"..."9", "+", "-", ".", "E", "a", "e", "f", "l", "n", "r", "s", "t", "u": followsValue = true
        default: note("there is text outside straight quotation marks")
        }
    }

    private mutating func note(_ cause: String) {
        if fault == nil { fault = Failure(cause).at("line \(line)") }
    }
}
