import Gets
import Platform
import Support
import Toolkit

/// The wall, on which a new catch lights up as the user watches.
@MainActor
final class WallView {
    private static let flashMilliseconds = 1800
    private static let frameMilliseconds = 33

    let widget = Line.down(spacing: 10).styled("wall")
    private let heading = Label("", .wrap).styled("title-3").expanding(x: true)
    private var wall = Wall([])
    private var bands: [(score: Label, tiles: Mosaic)] = []
    /// The tiles that were lit last, and when.
    private var flash: (codes: Set<Int32>, start: Int) = ([], 0)
    private var frame: Subscription?

    /// `choose` is told of a click on a kind's band.
    init(_ ui: WindowContext, choose: @escaping @MainActor (Kind) -> Void) {
        widget.append(Line.across(spacing: 12, heading, ui.saveWallButton()))
        for band in wall.bands {
            let score = Label().styled("caption", "numeric")
            let isGolden = band.kind == nil
            let tiles = Mosaic(
                count: band.codes.count, columns: isGolden ? 14 : 25, rowHeight: isGolden ? 22 : 13,
                colour: band.colour
            ) {
                [weak self] in self?.brightness(of: band.codes[$0]) ?? 0
            }
            if let kind = band.kind { tiles.onClick { choose(kind) } }
            let title = Label(band.title).styled("caption-heading").expanding(x: true)
            widget.append(Line.down(spacing: 2, Line.across(title, score), tiles.named(band.title)))
            bands.append((score, tiles))
        }
    }

    /// With `isNews`, the tiles that were dark until now flash.
    func show(_ catches: [Catch], isNews: Bool) {
        let before = wall.lit
        wall = Wall(catches)
        heading.text = wall.score
        for (band, shown) in zip(wall.bands, bands) { shown.score.text = wall.score(of: band) }
        flash = (isNews ? wall.lit.subtracting(before) : [], WallClock.monotonicMilliseconds)
        animate()
    }

    private var flashLeft: Double {
        max(0, 1 - Double(WallClock.monotonicMilliseconds - flash.start) / Double(Self.flashMilliseconds))
    }

    private func brightness(of code: Int32) -> Double {
        flash.codes.contains(code) ? 1 + flashLeft : wall.lit.contains(code) ? 1 : 0
    }

    private func animate() {
        for band in bands { band.tiles.repaint() }
        guard !flash.codes.isEmpty, flashLeft > 0 else { return }
        frame = MainLoop.after(milliseconds: Self.frameMilliseconds) { [unowned self] in animate() }
    }
}
