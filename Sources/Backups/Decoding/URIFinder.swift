import Basics
import OTP

/// The URIs in one line of text, each without the quotes, brackets, bullets and separators around it.
struct URIFinder: Sequence, IteratorProtocol {
    private typealias Bytes = Substring.UTF8View

    /// The last three hold no key, which `Account(uri:)` explains.
    private static let schemes = [
        "otpauth:", "otpauth-migration:", "steam://", "phonefactor:", "ms-msa:", "msauth:",
    ]
    private static let closers: [Unicode.Scalar: String] = [
        "\"": "\"", "'": "'", "`": "`", "<": ">", "(": ")", "[": "]", "“": "”", "‘": "’", "„": "“", "«": "»",
        ",": ",", ";": ";", "|": "|", ">": "<",
    ]
    /// What cannot end a URI, though it often follows one.
    private static let trailers = Set("\"'`”“’»>,;|".unicodeScalars)

    private let line: String
    private var start: String.Index?

    init(_ line: String) {
        self.line = line
        start = Self.firstScheme(in: line[...].utf8, after: { !$0.isAlphanumeric })
    }

    /// What stands before the next URI; nil when there is none.
    var lead: Substring? { start.map { Substring(line.utf8[..<$0]) } }

    mutating func next() -> String? {
        guard let begin = start else { return nil }
        let opener = line.unicodeScalars[..<begin].last
        // A label may hold anything, so nothing ends a URI before its query does.
        let rest = line[...].utf8[begin...]
        start = Self.firstScheme(
            in: rest.dropFirst(), after: { " \t,;|\"'<".utf8.contains($0) }, atStart: false)
        let whole = rest[..<(start ?? rest.endIndex)]
        let query = whole[(whole.firstIndex(of: UInt8(ascii: "?")) ?? begin)...]
        let enders = ["\t", " # "] + [opener.flatMap { Self.closers[$0] }].compactMap(\.self)
        let end = query.indices.first { index in
            enders.contains { query[index...].starts(with: $0.utf8) }
                && !query[..<index].reversed().starts(with: "pma&".utf8)
        }
        var uri = Substring(whole[..<(end ?? whole.endIndex)]).unicodeScalars
        while let last = uri.last, last.isBlank || Self.trailers.contains(last) { uri.removeLast() }
        // A page's script or a JSON response escapes these.
        return String(
            decoding: Array(String(uri).utf8).replacing("\\u0026".utf8, with: "&".utf8).replacing(
                "\\/".utf8, with: "/".utf8), as: UTF8.self)
    }

    private static func firstScheme(in bytes: Bytes, after isBoundary: (UInt8) -> Bool, atStart: Bool = true)
        -> String.Index?
    {
        var (rest, mayStart) = (bytes, atStart)
        while let byte = rest.first {
            if mayStart, byte.isAlphanumeric, schemes.contains(where: rest.starts(withAnyCase:)) {
                return rest.startIndex
            }
            mayStart = isBoundary(byte)
            rest.removeFirst()
        }
        return nil
    }
}

extension UInt8 {
    var isAlphanumeric: Bool { (0x30...0x39).contains(self) || (0x61...0x7A).contains(self | 0x20) }
}
