import Foundation
import TestSupport

/// Reads QR codes out of a program's output, with a decoder that is not ours.
struct QRReader {
    /// The smallest QR code has 21 modules a side, and a line of text draws two of them.
    private static let fewestLines = 11
    private static let pixelsPerModule = 4
    private let desktop: TestDesktop

    init(_ desktop: TestDesktop) { self.desktop = desktop }

    /// What the codes say that `data` holds as a PNG, or that `drawing` draws with block characters.
    func texts(inPicture data: Data, orDrawing drawing: String) throws -> String {
        if let start = data.range(of: Data([0x89] + "PNG".utf8)) {
            return try read(data[start.lowerBound...], named: "code.png")
        }
        let lines = drawing.split(whereSeparator: \.isNewline).filter { $0.contains(where: "█▀▄".contains) }
        guard lines.count >= Self.fewestLines else { return "" }
        // Whether a block is dark depends on the terminal's colours.
        return try [true, false].map { try read(bitmap(of: lines, blocksAreDark: $0), named: "code.pbm") }
            .joined()
    }

    private func bitmap(of lines: [Substring], blocksAreDark: Bool) -> Data {
        let width = lines.map(\.count).max() ?? 0
        let margin = [Bool](repeating: false, count: 4)
        var rows: [[Bool]] = []
        for line in lines {
            let cells = Array(line) + repeatElement(" ", count: width - line.count)
            for blocks in ["█▀", "█▄"] {
                rows.append(margin + cells.map { blocks.contains($0) == blocksAreDark } + margin)
            }
        }
        let blank = margin.map { _ in rows[0].map { _ in false } }
        let scale = Self.pixelsPerModule
        let pixels = (blank + rows + blank).flatMap { row in
            repeatElement(
                row.map { String(repeating: $0 ? "1 " : "0 ", count: scale) }.joined(), count: scale)
        }
        return Data("P1\n\(rows[0].count * scale) \(pixels.count)\n\(pixels.joined(separator: "\n"))\n".utf8)
    }

    private func read(_ picture: Data, named name: String) throws -> String {
        let folder = try Scratch()
        try picture.write(to: URL(filePath: folder[name]))
        return try desktop.run(["zbarimg", "--quiet", "--nodbus", "--raw", folder[name]]).out
    }
}
