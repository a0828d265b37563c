/// Pixels of red, green, blue and straight alpha, row by row.
struct Bitmap: Equatable {
    typealias Pixel = SIMD4<UInt8>

    let width: Int
    private(set) var pixels: [Pixel]

    init(width: Int, pixels: [Pixel]) {
        self.width = width
        self.pixels = pixels
    }

    /// Whether it is a tracking pixel, or nothing but background.
    var isBlank: Bool { pixels.count < 16 || pixels.allSatisfy { $0.w == 0 } }

    /// Clears the white that reaches the edge, if all four corners have it. White inside a logo stays,
    /// and so does a white logo on a clear background.
    mutating func clearWhiteBackground() {
        let corners = [0, width - 1, pixels.count - width, pixels.count - 1]
        guard !pixels.isEmpty, corners.allSatisfy({ Self.isWhite(pixels[$0]) }) else { return }
        var pending = pixels.indices.filter { neighbours(of: $0).count < 4 && Self.isWhite(pixels[$0]) }
        var seen = Set(pending)
        while let index = pending.popLast() {
            let isBackground = Self.isWhite(pixels[index])
            pixels[index] = isBackground ? .zero : Self.unmixedFromWhite(pixels[index])
            if isBackground { pending += neighbours(of: index).filter { seen.insert($0).inserted } }
        }
    }

    private func neighbours(of index: Int) -> [Int] {
        let column = index % width
        let beside = [column > 0 ? index - 1 : -1, column < width - 1 ? index + 1 : -1]
        return (beside + [index - width, index + width]).filter(pixels.indices.contains)
    }

    private static func isWhite(_ pixel: Pixel) -> Bool { pixel.min() >= 240 }

    /// Returns the most transparent colour that looks the same over white. A logo's rim was blended with the
    /// white, and would otherwise leave a halo on a dark theme.
    private static func unmixedFromWhite(_ pixel: Pixel) -> Pixel {
        let ink = SIMD3<Int>(255 - Int(pixel.x), 255 - Int(pixel.y), 255 - Int(pixel.z))
        guard ink.max() > 0 else { return .zero }
        let colour = 255 &- ink &* 255 / ink.max()
        return Pixel(SIMD3(truncatingIfNeeded: colour), UInt8(ink.max() * Int(pixel.w) / 255))
    }
}
