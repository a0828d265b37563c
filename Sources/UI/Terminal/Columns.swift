import Support

/// Lines cells up under each other.
package struct Columns {
    private let widths: [Int]
    private let rightAligned: Set<Int>

    /// Wide enough for every one of `rows`. A column that is empty in all of them takes no room.
    package init(fitting rows: [[Styled]], rightAligned: Set<Int> = []) {
        widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
            rows.map { column < $0.count ? $0[column].width : 0 }.max() ?? 0
        }
        self.rightAligned = rightAligned
    }

    /// Of the widest line.
    package var width: Int { widths.filter { $0 > 0 }.reduce(-2) { $0 + 2 + $1 } }

    /// With no space at the end of the line.
    package func line(_ cells: [Styled]) -> Styled {
        guard let last = cells.lastIndex(where: { $0.width > 0 }) else { return "" }
        let padded = zip(cells[...last], widths).enumerated().filter { $1.1 > 0 }.map { column, pair in
            let alignRight = rightAligned.contains(column)
            return column == last && !alignRight
                ? pair.0 : pair.0.fitted(to: max(pair.1, pair.0.width), alignRight: alignRight)
        }
        return padded.dropFirst().reduce(padded.first ?? "") { $0 + "  " + $1 }
    }

    package static func print(_ rows: [[Styled]], rightAligned: Set<Int> = []) throws(Failure) {
        let columns = Columns(fitting: rows, rightAligned: rightAligned)
        if !rows.isEmpty {
            try Console.print(rows.map { columns.line($0).rendered() }.joined(separator: "\n"))
        }
    }
}

/// A bar of `width` cells. Any progress at all shows, and it is full only when done.
package func bar(_ fraction: Double, width: Int, style: Style) -> Styled {
    let filled =
        fraction >= 1 ? width : fraction <= 0 ? 0 : min(max(Int(fraction * Double(width)), 1), width - 1)
    return Styled(String(repeating: "█", count: filled), style)
        + Styled(String(repeating: "░", count: width - filled), .dim)
}
