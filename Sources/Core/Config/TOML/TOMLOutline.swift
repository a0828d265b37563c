import Support

/// A scan of the text outside strings and comments, for three things that toml++ does not do. It bounds the
/// nesting (a long dotted key overflows toml++'s stack), accepts `True` and a pasted no-break space, and
/// explains a missing pair of quotes.
struct TOMLOutline {
    private var scalars: [Unicode.Scalar]
    private var explanations: [Int: Message] = [:]
    private var line = 1
    private var openBrackets = 0
    /// The number of dots in the key that is being read. Each is a level of nesting.
    private var dots = 0
    private var lastWord = ""
    /// The key whose value is being read.
    private var key: String?

    init(_ text: String) throws(ConfigError) {
        scalars = Array(text.unicodeScalars)
        var start = 0
        while start < scalars.count {
            let token = start..<endOfToken(at: start)
            take(token)
            guard openBrackets + dots <= Limits.nesting else {
                throw ConfigError(
                    line: line,
                    problem: Message(
                        "this is nested deeper than the limit of {limit} levels", ["limit": Limits.nesting]))
            }
            line += scalars[token].count { $0 == "\n" }
            start = token.upperBound
        }
    }

    /// The text with `True` and odd spaces corrected. Every character keeps its line and column.
    var correctedText: String { String(String.UnicodeScalarView(scalars)) }

    /// Finds the end of a token: a comment, a string, a bare word or any one other character.
    private func endOfToken(at start: Int) -> Int {
        switch scalars[start] {
        case "#": scalars[start...].firstIndex(of: "\n") ?? scalars.count
        case "\"", "'": Self.endOfString(at: start, in: scalars)
        case let first where Self.isInWord(first):
            scalars[start...].firstIndex { !Self.isInWord($0) } ?? scalars.count
        default: start + 1
        }
    }

    private mutating func take(_ token: Range<Int>) {
        switch scalars[token.lowerBound] {
        case "[", "{": openBrackets += 1
        case "]", "}": openBrackets = max(0, openBrackets - 1)
        case ".": dots += 1
        case ",": dots = 0
        case "=":
            key = lastWord.isEmpty ? nil : lastWord
            dots = 0
        case "\n":
            if openBrackets == 0 { key = nil }
            dots = 0
        case "“", "”", "‘", "’":
            explanations[line] = "use straight quotes (\"), not curly ones"
        case let first where first.isBlank: scalars[token.lowerBound] = " "
        case let first where Self.isInWord(first): take(word: token)
        default: break
        }
    }

    private mutating func take(word token: Range<Int>) {
        lastWord = String(String.UnicodeScalarView(scalars[token])).lowercased()
        if lastWord == "true" || lastWord == "false" {
            return scalars.replaceSubrange(token, with: lastWord.unicodeScalars)
        }
        let isItselfAKey = scalars[token.upperBound...].first { !$0.isBlank } == "="
        guard let key, !isItselfAKey, explanations[line] == nil else { return }
        explanations[line] = Self.explanation(ofBare: lastWord, under: key)
    }

    /// Puts one of toml++'s syntax errors in plainer words, where there are some.
    func explain(_ error: String, line: Int) -> Message {
        if error.firstRange(of: "cannot redefine") != nil {
            return "this is already set further up; keep one of the two"
        }
        if let explanation = explanations[line] { return explanation }
        let preamble = "Error while parsing "
        return error.hasPrefix(preamble)
            ? Message("bad {syntax}", ["syntax": error.dropFirst(preamble.count).prefix(196).printable])
            : Message("{error}", ["error": error.prefix(200).printable])
    }

    private static func explanation(ofBare word: String, under key: String) -> Message? {
        if key == "codes" { return ConfigError.unquotedCode }
        guard Int(word) == nil else { return nil }
        let problem: Message =
            switch word {
            case "yes", "no", "on": "{key} must be true or false"
            case _ where word.contains(where: \.isNumber): "{key} must be a number, or text in quotes"
            default: "{key} must be true, false, a number, or text in quotes"
            }
        return problem.with(["key": .text(key.quoted)])
    }

    private static func isInWord(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_", "?", ":": true
        default: false
        }
    }

    /// Finds the end of a string. An unfinished one-line string ends with its line, as it does for toml++.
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
