import Forecast
import Gets
import Platform
import Support
import Toolkit

extension WindowContext {
    private static let mostCatchRows = 100

    /// One kind's medal, its odds, its catches, and for a small kind each of its codes.
    func showKind(_ progress: CatchCollection.Progress) {
        let kind = progress.kind
        let content = Line.down(
            spacing: 18,
            Line.down(
                spacing: 6, progress.medal("large"),
                Label(kind.explanation, .wrap, centred: true).styled("heading"),
                Label(
                    [kind.tier.title, model.accounts.chance(of: kind), progress.score].facts,
                    .wrap,
                    centred: true
                ).styled("dim-label")))
        if kind.isSmall { content.append(section("Codes", grid(of: progress))) }
        var rows = progress.catches.suffix(Self.mostCatchRows).reversed().map { row(for: $0, as: kind) }
        if case let earlier = progress.catches.count - rows.count, earlier > 0 {
            rows.append(
                ActionRow(Message("And {count} earlier", plural: "And {count} earlier", ["count": earlier])))
        }
        if !rows.isEmpty { content.append(section("Catches", RowList(rows))) }
        let sheet = Sheet(
            kind.label, over: window, content: Scroller(content.styled("column"), fitting: 560))
        closeWhenShared(sheet)
        sheet.present()
    }

    /// A missing code says on which day it next comes, and never on which account.
    private func grid(of progress: CatchCollection.Progress) -> Widget {
        let missing = progress.missingCodes
        var captions: [Int32: Label] = [:]
        let tiles = progress.kind.codes.map { code in
            let digits = Label(.verbatim(code.padded(to: 6)), centred: true).styled("numeric").aligned(
                x: .center)
            let state: Message = missing.contains(code) ? "missing" : "caught"
            let caption = Label(state, centred: true).styled("caption", "dim-label")
            captions[code] = caption
            let look =
                missing.contains(code)
                ? digits.styled("grid-code", "missing")
                : digits.styled("example", progress.kind.tier.rawValue)
            return (Line.down(spacing: 2, look, caption) as Widget, [digits.text, state].list)
        }
        let now = WallClock.now
        work(failing: "Cannot Look Ahead") { [vault = model.vault] in
            try vault?.days(of: missing) ?? [:]
        } then: { [captions] times in
            for (code, time) in times {
                captions[code]?.text = LocalCalendar.system().relativeDay(of: time, now: now)
            }
        }
        return Tiles(tiles) { _ in }.styled("card", "badges")
    }
}
