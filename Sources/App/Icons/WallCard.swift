import Gets
import Platform
import Support

extension Card {
    private struct Grid {
        let columns: Int
        let rowHeight: Int
        let textSize: Int
    }

    private static let gap = 3

    package init(of wall: Wall) {
        var parts = [
            #"<filter id="halo" x="-5%" y="-50%" width="110%" height="200%"><feGaussianBlur stdDeviation="6"/></filter>"#,
            Self.text(Message("My wall of GETs").localized, x: Self.margin, y: 100, size: 52, weight: "bold"),
            Self.text(
                wall.score.localized, x: Self.width - Self.margin, y: 100, size: 30, anchor: "end",
                fill: wall.bands[0].colour),
        ]
        var top = 132
        for band in wall.bands {
            let grid =
                band.kind == nil
                ? Grid(columns: 14, rowHeight: 34, textSize: 16)
                : Grid(columns: 20, rowHeight: 24, textSize: 12)
            parts += [
                Self.text(
                    band.title.localized, x: Self.margin, y: top + 24, size: 17, weight: "bold",
                    fill: band.colour),
                Self.text(
                    wall.score(of: band).localized, x: Self.width - Self.margin, y: top + 24, size: 15,
                    anchor: "end", opacity: 0.7),
                Self.tiles(of: band, lit: wall.lit, in: grid, top: top + 34),
            ]
            top += 38 + (band.codes.count + grid.columns - 1) / grid.columns * grid.rowHeight
        }
        self.init(svg: Self.document(parts, height: top + 76))
    }

    private static func tiles(of band: Wall.Band, lit: Set<Int32>, in grid: Grid, top: Int) -> String {
        var halos = ""
        var tiles = ""
        for (index, code) in band.codes.enumerated() {
            let edges = [0, 1].map {
                margin + (index % grid.columns + $0) * (width - 2 * margin + gap) / grid.columns
            }
            let y = top + index / grid.columns * grid.rowHeight
            let size = (width: edges[1] - edges[0] - gap, height: grid.rowHeight - gap)
            let shape =
                "<rect x=\"\(edges[0])\" y=\"\(y)\" width=\"\(size.width)\" height=\"\(size.height)\" rx=\"4\" fill=\"\(band.colour)\""
            let isLit = lit.contains(code)
            if isLit { halos += shape + "/>" }
            tiles += shape + (isLit ? "/>" : " opacity=\".1\"/>")
            tiles += text(
                code.padded(to: 6), x: edges[0] + size.width / 2,
                y: y + (size.height + grid.textSize * 3 / 4) / 2, size: grid.textSize,
                weight: isLit ? "bold" : "normal", anchor: "middle", fill: isLit ? "#1d1040" : band.colour,
                opacity: isLit ? 1 : 0.4)
        }
        return "<g filter=\"url(#halo)\" opacity=\".6\">\(halos)</g>\n" + tiles
    }
}
