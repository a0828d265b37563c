import Platform
import Support

/// A QR code's modules. It holds whatever the text did, such as a key.
package struct QRMatrix: Codable, Equatable, Sendable {
    /// The light margin that the standard asks for, in modules.
    private static let quietZone = 4

    /// The rows from the top, without the quiet zone. A dark module is true.
    package let rows: [[Bool]]

    package init(rows: [[Bool]]) { self.rows = rows }

    package init(encoding text: String) throws(Failure) {
        guard case .matrix(let matrix) = try QRHelper.ask(.matrix, input: Array(text.utf8)) else {
            throw QRHelper.misunderstood
        }
        self = matrix
    }

    package static func png(encoding text: String) throws(Failure) -> [UInt8] {
        guard case .png(let bytes) = try QRHelper.ask(.png, input: Array(text.utf8)) else {
            throw QRHelper.misunderstood
        }
        return bytes
    }

    /// The length of a side, with the quiet zone.
    package var side: Int { rows.count + 2 * Self.quietZone }

    /// Whether a module is dark. Counts from the corner of the quiet zone. All that is outside the code is
    /// light.
    package func isDark(x: Int, y: Int) -> Bool {
        let column = x - Self.quietZone
        let row = y - Self.quietZone
        return rows.indices.contains(row) && rows[row].indices.contains(column) && rows[row][column]
    }

    /// Draws the code for a terminal, two rows to a line, with half blocks for the light modules. With
    /// `colour` those are white on black whatever the terminal's theme; without, the terminal must be dark.
    package func terminalLines(colour: Bool) -> [String] {
        let blocks: [Character] = ["█", "▀", "▄", " "]
        return stride(from: 0, to: side, by: 2).map { y in
            let line = String(
                (0..<side).map { blocks[(isDark(x: $0, y: y) ? 2 : 0) + (isDark(x: $0, y: y + 1) ? 1 : 0)] })
            guard colour else { return line }
            // Many fonts leave a seam around the full block; a reversed space has none.
            return "\u{1B}[38;5;231;48;5;16m\(line.replacing("█", with: "\u{1B}[7m \u{1B}[27m"))\u{1B}[0m"
        }
    }
}
