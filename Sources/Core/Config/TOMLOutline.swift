import Support

/// One look at what lies outside strings and comments, for the three things that toml++ does not do:
/// bound the nesting (a long dotted key overflows its stack), forgive `True` and a pasted no-break
/// space, and explain a missing pair of quotes.
struct TOMLOutline {
    /// Every character is at the line and column where it was.
    let mendedText: String
    private var explanations: [Int: ConfigError] = [:]

    init(_ text: String) throws(ConfigError) {
        var scalars = Array(text.unicodeScalars)
        var index = 0
        var line = 1
        var brackets = 0
        var dots = 0
        var lastWord = ""
        var key = ""
        while index < scalars.count {
            var end = index + 1
            switch scalars[index] {
            case "#": end = scalars[index...].firstIndex(of: "\n") ?? scalars.count
            case "\"", "'": end = Self.endOfString(at: index, in: scalars)
            case "[", "{": brackets += 1
            case "]", "}": brackets = max(0, brackets - 1)
            case ".": dots += 1
            case ",": dots = 0
            case "=":
                key = lastWord
                dots = 0
            case "\n":
                key = brackets == 0 ? "" : key
                dots = 0
            case "“", "”", "‘", "’":
                explanations[line] = ConfigError(
                    line: line, cause: "use straight quotes (\"), not curly ones")
            case let scalar where scalar.isBlank: scalars[index] = " "
            case let scalar where Self.isInWord(scalar):
                end = scalars[index...].firstIndex { !Self.isInWord($0) } ?? scalars.count
                lastWord = String(String.UnicodeScalarView(scalars[index..<end])).lowercased()
                if lastWord == "true" || lastWord == "false" {
                    scalars.replaceSubrange(index..<end, with: lastWord.unicodeScalars)
                } else if !key.isEmpty, explanations[line] == nil,
                    scalars[end...].first(where: { !$0.isBlank }) != "="
                {
                    explanations[line] = Self.explanation(ofBare: lastWord, under: key, line: line)
                }
            default: break
            }
            guard brackets + dots <= Limits.nesting else {
                throw ConfigError(
                    line: line, cause: "this is nested deeper than the limit of \(Limits.nesting) levels")
            }
            line += scalars[index..<end].count { $0 == "\n" }
            index = end
        }
        mendedText = String(String.UnicodeScalarView(scalars))
    }

    /// A syntax error in plainer words than the parser's, where there are some.
    func explain(_ error: ConfigError) -> ConfigError {
        let preamble = "Error while parsing "
        let cause =
            error.cause.hasPrefix(preamble) ? "bad " + error.cause.dropFirst(preamble.count) : error.cause
        if error.cause.firstRange(of: "cannot redefine") != nil {
            return ConfigError(line: error.line, cause: "this is already set further up; keep one of the two")
        }
        return explanations[error.line]
            ?? ConfigError(line: error.line, cause: String(cause.prefix(200)).printable)
    }

    private static func explanation(ofBare word: String, under key: String, line: Int) -> ConfigError? {
        if key == "codes" { return .unquotedCode(line: line) }
        guard Int(word) == nil else { return nil }
        let wanted =
            switch word.lowercased() {
            case "yes", "no", "on": "true or false"
            case _ where word.contains(where: \.isNumber): "a number, or text in quotes"
            default: "true, false, or text in quotes"
            }
        return ConfigError(line: line, cause: "\(key.quoted) must be \(wanted)")
    }

    private static func isInWord(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_", "?", ":": true
        default: false
        }
    }

    /// An unfinished one-line string ends with its line, where toml++ will stop too.
    private static func endOfString(at start: Int, in scalars: [Unicode.Scalar]) -> Int {
        let quote = scalars[start]
        let fence = scalars[start...].starts(with: [quote, quote, quote]) ? [quote, quote, quote] : [quote]
        var index = start + fence.count
        while index < scalars.count, fence.count == 3 || scalars[index] != "\n" {
            if scalars[index...].starts(with: fence) {
                return index
                    + (fence.count == 3 ? scalars[index...].prefix(5).prefix { $0 == quote }.count : 1)
            }
            index += scalars[index] == "\\" && quote == "\"" ? 2 : 1
        }
        return min(index, scalars.count)
    }
}
