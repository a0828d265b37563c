import Glibc
import Support

/// Lines cells up under each other.
package struct Columns {
    private static let narrowestShrunk = 8

    private var widths: [Int]
    private let rightAligned: Set<Int>
    private var shrunk: Set<Int> = []
    private var longestLine: Int = .max

    /// Makes columns wide enough for all of `rows`. A column that is empty in all of them takes no room.
    package init(fitting rows: [[Styled]], rightAligned: Set<Int> = []) {
        widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
            rows.map { column < $0.count ? $0[column].width : 0 }.max() ?? 0
        }
        self.rightAligned = rightAligned
    }

    /// Cuts the widest of these columns until the lines, and `spare` more, fit into `limit`. Nil is no limit.
    package func shrinking(_ flexible: [Int], toFit limit: Int? = Console.tableWidth, spare: Int = 0)
        -> Columns
    {
        guard let limit else { return self }
        var columns = self
        columns.longestLine = limit
        while columns.width + spare > limit,
            let widest = flexible.filter(widths.indices.contains).max(by: {
                columns.widths[$0] < columns.widths[$1]
            }),
            columns.widths[widest] > Self.narrowestShrunk
        {
            columns.widths[widest] -= 1
            columns.shrunk.insert(widest)
        }
        return columns
    }

    /// The width of the widest line.
    package var width: Int { widths.filter { $0 > 0 }.reduce(-2) { $0 + 2 + $1 } }

    /// Lays out one row, with no space at the end of the line.
    package func line(_ cells: [Styled]) -> Styled {
        guard let last = cells.lastIndex(where: { $0.width > 0 }) else { return "" }
        let padded = zip(cells[...last], widths).enumerated().filter { $1.1 > 0 }.map { column, pair in
            let alignRight = rightAligned.contains(column)
            if shrunk.contains(column) { return pair.0.fitted(to: pair.1) }
            return column == last && !alignRight
                ? pair.0 : pair.0.fitted(to: max(pair.1, pair.0.width), alignRight: alignRight)
        }
        let line = padded.dropFirst().reduce(padded.first ?? "") { $0 + "  " + $1 }
        return line.width > longestLine ? line.fitted(to: longestLine) : line
    }

    /// Prints a table. The `flexible` columns shrink on a terminal that is too narrow.
    package static func print(_ rows: [[Styled]], rightAligned: Set<Int> = [], flexible: [Int] = [])
        throws(Failure)
    {
        let whole = Columns(fitting: rows, rightAligned: rightAligned)
        let columns = flexible.isEmpty ? whole : whole.shrinking(flexible)
        if !rows.isEmpty {
            try Console.print(rows.map { columns.line($0).rendered() }.joined(separator: "\n"))
        }
    }
}

extension Console {
    /// The width that a table must fit, or nil if the output is not a terminal, since a script needs the
    /// whole text.
    package static var tableWidth: Int? { isatty(STDOUT_FILENO) == 1 ? TerminalMode.size.columns : nil }
}

/// A bar of `width` cells. Any progress at all shows, and it is full only when done.
package func bar(_ fraction: Double, width: Int, style: Style) -> Styled {
    let filled =
        fraction >= 1 ? width : fraction <= 0 ? 0 : min(max(Int(fraction * Double(width)), 1), width - 1)
    return Styled(String(repeating: "█", count: filled), style)
        + Styled(String(repeating: "░", count: width - filled), .dim)
}
