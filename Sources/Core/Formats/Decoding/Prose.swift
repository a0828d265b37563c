import Support

/// The guesses about where a URI ends in text that a person wrote or pasted. Nothing else guesses, and
/// each guess that touches a key is told to the user.
enum Prose {
    private static let longestWrappedLine = 2048

    /// Removes the words and punctuation of a sentence that follow a URI. One that ends in its issuer is
    /// left alone, since a name may hold spaces and full stops.
    static func trim(_ uri: String) -> (uri: String, isKeyCut: Bool) {
        guard let (name, start) = lastParameter(of: uri), name != "issuer" else { return (uri, false) }
        var value = uri[start...]
        let word = value.drop(while: \.isWhitespace).prefix { !$0.isWhitespace }
        let isKeyBeforeWords = word.count >= KeyShape.shortest && word.endIndex < value.endIndex
        let isKeyCut = name == "secret" && isKeyBeforeWords && !KeyShape.isWhole(value)
        if isKeyCut { value = word }
        while let last = value.last, ".,;".contains(last) { value.removeLast() }
        return (String(uri[..<start] + value), isKeyCut)
    }

    /// Whether a mail program or a terminal has broken one URI in two, whose first half alone would
    /// give wrong codes. Nil if not.
    static func wrap(of line: String, onto next: String) -> (isInKey: Bool, joined: String)? {
        guard max(line.utf8.count, next.utf8.count) < longestWrappedLine, URIFinder(line).lead != nil,
            !next.contains("://"),
            !(line.lowercased().contains("secret=") && next.lowercased().contains("secret="))
        else { return nil }
        let joined = line + next
        let last = lastParameter(of: line)
        let key = last?.name == "secret" ? last.map { line[$0.start...] } : nil
        let hasNewParameter = names.contains { name in
            ["&", "?", "&amp;"].contains {
                (line.suffix($0.count + name.count) + next).lowercased().contains("\($0)\(name)=")
            }
        }
        let completesKey = key.map { !KeyShape.isWhole($0) && KeyShape.isWhole($0 + next) } == true
        guard hasNewParameter || completesKey else { return nil }
        return (key != nil && !next.hasPrefix("&"), joined)
    }

    private static let names = ["secret", "issuer", "algorithm", "digits", "period", "counter"]

    /// Which of `names` the text ends in the value of, and where that value starts.
    private static func lastParameter(of text: String) -> (name: String, start: String.Index)? {
        guard let mark = text.utf8.lastIndex(where: "?&".utf8.contains),
            let equals = text[mark...].utf8.firstIndex(of: UInt8(ascii: "="))
        else { return nil }
        let spelled = text[mark..<equals].trimmed.lowercased()
        return names.first(where: spelled.hasSuffix).map { ($0, text.utf8.index(after: equals)) }
    }
}
