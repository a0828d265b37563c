import Support

/// Finds where a URI ends in text that a person wrote or pasted. It never guesses where a key ends.
enum Prose {
    private static let longestWrappedLine = 2048
    private static let mostLinesOfKey = 8
    private static let names = ["secret", "issuer", "algorithm", "digits", "period", "counter"]

    /// Removes the punctuation and the remark that follow a URI; nil if its key's end is uncertain. One that
    /// ends in its issuer is left alone, since a name may hold spaces and full stops.
    static func trim(_ uri: String) -> String? {
        guard let (name, start) = lastParameter(of: uri), name != "issuer" else { return uri }
        var value = uri[start...].drop(while: \.isWhitespace)
        if name == "secret" {
            guard let key = key(atStartOf: value) else { return nil }
            value = key
        }
        while let last = value.last, ".,;".contains(last) { value.removeLast() }
        return String(uri[..<start] + value)
    }

    /// Whether a mail program or a terminal has broken a URI at the end of this line. A later parameter proves that, and
    /// so does a key that is whole only with the lines that follow.
    static func isWrapped(_ line: String, onto next: String, followedBy rest: Lines) -> Bool {
        guard !isWrapped(line, onto: next) else { return true }
        guard !next.contains("://"), next.utf8.count < longestWrappedLine, !next.contains(" "),
            URIFinder(line).lead != nil
        else { return false }
        let later = rest.prefix(mostLinesOfKey).map(\.text).prefix {
            !$0.contains(" ") && !$0.contains("://")
        }
        let tail = next + later.joined()
        guard !isWrapped(line, onto: tail) else { return true }
        guard let (_, start) = lastParameter(of: line), mayGoOn(line, onto: tail) else { return false }
        return !KeyShape.isWhole(line[start...]) && KeyShape.isWhole(line[start...] + tail)
    }

    private static func isWrapped(_ line: String, onto next: String) -> Bool {
        guard max(line.utf8.count, next.utf8.count) < longestWrappedLine, URIFinder(line).lead != nil,
            !next.contains("://"),
            !(line.lowercased().contains("secret=") && next.lowercased().contains("secret="))
        else { return false }
        return names.contains { name in
            ["&", "?", "&amp;"].contains {
                (line.suffix($0.count + name.count) + next).lowercased().contains("\($0)\(name)=")
            }
        }
    }

    /// Whether the line ends in a key, and the next could be the rest of that.
    static func mayGoOn(_ line: String, onto next: String) -> Bool {
        guard next.utf8.count < longestWrappedLine, let (name, start) = lastParameter(of: line),
            name == "secret"
        else { return false }
        let isBase32 = next.utf8.allSatisfy { $0.isAlphanumeric || " =".utf8.contains($0) }
        let isPadded = line[start...].contains("=")
        return isBase32 && !isPadded && !KeyShape.hasBothCases(line[start...] + next)
    }

    /// Returns the key at the start of the text, or nil if it is unclear whether the next words belong to it.
    private static func key(atStartOf text: Substring) -> Substring? {
        let words = text.split(whereSeparator: \.isWhitespace)
        guard words.count > 1 else { return text }
        if words.dropLast().allSatisfy({ $0.count == 4 }) && KeyShape.isWhole(text) { return text }
        let endsInMark = words[0].utf8.last?.isAlphanumeric == false
        let isBeforeMark = words[1].utf8.first?.isAlphanumeric == false
        return words[0].count >= KeyShape.shortest && (endsInMark || isBeforeMark) ? words[0] : nil
    }

    /// Returns the text's last parameter if it is one of `names`, with the index where its value starts.
    private static func lastParameter(of text: String) -> (name: String, start: String.Index)? {
        guard let mark = text.utf8.lastIndex(where: "?&".utf8.contains),
            let equals = text[mark...].utf8.firstIndex(of: UInt8(ascii: "="))
        else { return nil }
        let spelled = text[mark..<equals].trimmed.lowercased()
        return names.first(where: spelled.hasSuffix).map { ($0, text.utf8.index(after: equals)) }
    }
}
