import Support

/// The icon of last resort: a white letter on a colour that follows from the name.
package struct Initial: Equatable, Sendable {
    /// Each tile's gradient, from top to bottom.
    package static let palette: [(top: String, bottom: String)] = [
        ("#4a90e8", "#1c64c4"), ("#22a8b8", "#12788c"), ("#36b474", "#1c8450"), ("#7ca82c", "#527c14"),
        ("#e8961c", "#c06408"), ("#f47840", "#d04814"), ("#ec5860", "#bc2434"), ("#e460a4", "#b42c78"),
        ("#ac68dc", "#7c3cb4"), ("#7478e8", "#4848bc"), ("#ac8460", "#7c5838"), ("#748498", "#4c586c"),
    ]

    package let letter: String
    /// An index into `palette`.
    package let colour: Int

    package init(of text: String) {
        let first = text.first { $0.isLetter || $0.isNumber } ?? text.printable.trimmed.first ?? "?"
        // One letter can carry any number of accents.
        letter = String(first.uppercased().unicodeScalars.prefix(4).map(Character.init)).printable
        // FNV-1a, since Swift's own hashes change from run to run.
        let hash = text.lowercased().utf8.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }
        colour = Int(hash >> 8) % Self.palette.count
    }

}
