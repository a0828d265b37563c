/// The rows of RFC 4180 text, one at a time. A quote that opens no cell stands for itself.
package struct CSV: Sequence, IteratorProtocol {
    package struct Row: Equatable {
        /// The line where the row starts. A quoted cell may run over several lines.
        package let line: Int
        package var cells: [String] = []
        /// Whether the text ended inside a quoted cell.
        package var isCutShort: Bool = false
    }

    /// The most cells in a row, far more than any export has. The rest are dropped, to bound memory.
    package static let widest: Int = 256

    /// The separators that spreadsheets use.
    static let separators = Array(",;\t|".utf8)

    private static let quote = UInt8(ascii: "\"")
    private static let lineFeed = UInt8(ascii: "\n")
    private static let space = UInt8(ascii: " ")

    private let separator: UInt8
    private var rest: Substring.UTF8View
    private var line = 1

    /// Lines must end in a bare line feed, as `String(text:)` leaves them.
    package init(_ text: String, separator: UInt8) {
        rest = text[...].utf8
        self.separator = separator
    }

    package mutating func next() -> Row? {
        while rest.first == Self.lineFeed { advance() }
        guard !rest.isEmpty else { return nil }
        var row = Row(line: line)
        repeat {
            var cell: [UInt8] = []
            while rest.first == Self.space { advance() }
            if rest.first == Self.quote { row.isCutShort = !readQuoted(into: &cell) }
            while let byte = rest.first, byte != separator, byte != Self.lineFeed {
                cell.append(byte)
                advance()
            }
            if row.cells.count < Self.widest { row.cells.append(String(decoding: cell, as: UTF8.self)) }
        } while advance() == separator
        return row
    }

    /// Reads a quoted cell, and returns whether its closing quote was found.
    private mutating func readQuoted(into cell: inout [UInt8]) -> Bool {
        advance()
        while let byte = advance() {
            if byte == Self.quote {
                guard rest.first == Self.quote else { return true }
                advance()
            }
            cell.append(byte)
        }
        return false
    }

    @discardableResult
    private mutating func advance() -> UInt8? {
        let byte = rest.popFirst()
        if byte == Self.lineFeed { line += 1 }
        return byte
    }
}
