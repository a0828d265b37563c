import Support

/// Iterates over a text's trimmed lines, skipping blanks and comments. It holds one line at a time.
struct Lines: Sequence, IteratorProtocol {
    struct Line {
        let number: Int
        var text: String
    }

    private var rest: Substring.UTF8View
    private var number = 1
    private let withComments: Bool

    init(_ text: String, withComments: Bool = false) {
        rest = text[...].utf8
        self.withComments = withComments
    }

    mutating func next() -> Line? {
        while let first = rest.first {
            if first <= UInt8(ascii: " ") {
                if first == UInt8(ascii: "\n") { number += 1 }
                rest.removeFirst()
                continue
            }
            let end = rest.firstIndex(of: UInt8(ascii: "\n")) ?? rest.endIndex
            let text = Substring(rest[..<end]).withoutLayoutMarks.trimmed
            rest = rest[end...]
            if !text.isEmpty && (withComments || !text.isComment) { return Line(number: number, text: text) }
        }
        return nil
    }
}

extension String {
    /// Whether the line is a comment, or the fence that a note-taking app puts around a block.
    var isComment: Bool { ["#", "//", "```"].contains { utf8.starts(with: $0.utf8) } }
}
