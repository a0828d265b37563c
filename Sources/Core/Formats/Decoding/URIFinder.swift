import Accounts
import Support

/// The URIs in one line of text, each without the quotes, brackets, bullets and separators around it.
struct URIFinder: Sequence, IteratorProtocol {
    struct Found {
        let uri: String
        /// Whether the URI fills a cell or a quoted string, so that its end is certain.
        let isEnclosed: Bool
    }

    /// The longest URI: the largest account with every byte escaped. A longer one is cut one byte past this.
    static let longest = 4 * Limits.accountBytes

    /// The ways a URI can start. gopass prints a space after the colon. The last three hold no key, and are
    /// found so that `URIParts` can say so.
    private static let schemes = [
        "otpauth:/", "otpauth:\\/", "otpauth: //", "otpauth:totp", "otpauth:hotp", "otpauth-migration:",
        "steam://",
        "motp://",
        "phonefactor:", "ms-msa:", "msauth:",
    ]
    private static let initials = Array(Set(schemes.compactMap(\.utf8.first)))
    private static let closers = [
        "\"": "\"", "'": "'", "`": "`", "<": ">", "(": ")", "[": "]", "“": "”", "‘": "’", "„": "“", "«": "»",
        ",": ",", ";": ";", "|": "|", ">": "<",
    ]
    private static let separators = Array(" \t,;|\"'<".utf8)
    /// Characters that often follow a URI, but are never its end.
    private static let trailers = Set("\"'`”“’»>,;|".unicodeScalars)

    private let line: [UInt8]
    private var start: Int?

    static func isURI(_ text: String) -> Bool { schemes.contains(where: text.utf8.starts(withAnyCase:)) }

    init(_ text: String) {
        line = Array(text.utf8)
        start = scheme(from: 0) { !$0.isAlphanumeric }
    }

    /// The bytes before the next URI, or nil if there is no URI left.
    var lead: ArraySlice<UInt8>? { start.map { line[..<$0] } }

    mutating func next() -> Found? {
        guard let begin = start else { return nil }
        start = scheme(from: begin + 1, after: Self.separators.contains)
        let whole = line[begin..<(start ?? line.count)].prefix(Self.longest + 1)
        guard whole.count <= Self.longest else {
            return Found(uri: String(decoding: whole, as: UTF8.self), isEnclosed: true)
        }
        let opener = String(decoding: line[..<begin].suffix(4), as: UTF8.self).unicodeScalars.last
        let closer = opener.flatMap { Self.closers[String($0)] }
        // A page's script or a JSON response escapes these.
        let bytes = Array(whole[..<end(of: whole, closer: closer)]).replacing("\\u0026".utf8, with: "&".utf8)
            .replacing("\\/".utf8, with: "/".utf8)
        var uri = String(decoding: bytes, as: UTF8.self).unicodeScalars
        while let last = uri.last, last.isBlank || Self.trailers.contains(last) { uri.removeLast() }
        return Found(uri: String(uri), isEnclosed: ["\"", ",", ";"].contains(closer))
    }

    /// Finds the URI's end: a tab, a comment, or the closing quote or bracket. A label may hold any of these,
    /// so only the query is searched.
    private func end(of uri: ArraySlice<UInt8>, closer: String?) -> Int {
        let enders = ["\t", " # ", closer].compactMap { $0.map { Array($0.utf8) } }
        let query = uri[(uri.firstIndex(of: UInt8(ascii: "?")) ?? uri.startIndex)...]
        let end = query.indices.first { index in
            enders.contains { $0[0] == query[index] && query[index...].starts(with: $0) }
                && !query[..<index].suffix(4).elementsEqual("&amp".utf8)
        }
        return end ?? uri.endIndex
    }

    private func scheme(from first: Int, after isBoundary: (UInt8) -> Bool) -> Int? {
        let initials = Self.initials
        return (first..<line.count).first { index in
            initials.contains(line[index] | 0x20) && (index == 0 || isBoundary(line[index - 1]))
                && Self.schemes.contains(where: line[index...].starts(withAnyCase:))
        }
    }
}

extension UInt8 {
    var isAlphanumeric: Bool { (0x30...0x39).contains(self) || (0x61...0x7A).contains(self | 0x20) }
}
