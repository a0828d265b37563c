import Gets
import Platform
import Support

/// A picture to share. It names no account; the caller leaves out the codes that are still valid.
package struct Card: Sendable {
    static let width = 1200
    static let margin = 64
    private static let footer: Message = "Check 'em: great numbers in two-factor codes"

    package let svg: String

    init(svg: String) { self.svg = svg }

    /// Every kind's medal, lit if it has been caught.
    package init(of progress: [CatchCollection.Progress], catches: Int) {
        let columns = 10
        let cell = (width: (Self.width - 2 * Self.margin) / columns, height: 146)
        let top = 232
        let found = progress.count { $0.caught > 0 }
        var parts = [
            Self.text(
                Message("My GET collection").localized, x: Self.margin, y: 104, size: 52, weight: "bold"),
            Self.text(
                Message(
                    "{count} catch · {found} of {total} kinds",
                    plural: "{count} catches · {found} of {total} kinds",
                    ["count": catches, "found": found, "total": progress.count]
                ).localized,
                x: Self.margin, y: 150, size: 28, opacity: 0.8),
            Self.bar(Double(found) / Double(progress.count), y: 178),
        ]
        if let (kind, entry) = progress.rarest {
            let right = Self.width - Self.margin
            parts.append(
                Self.text(
                    entry.code, x: right, y: 104, size: 60, weight: "bold", anchor: "end",
                    fill: kind.tier.colours.light))
            parts.append(
                Self.text(
                    Message("Rarest: {kind}", ["kind": kind.label]).localized, x: right, y: 150, size: 28,
                    room: 32, anchor: "end",
                    opacity: 0.8))
        }
        let lit = progress.filter { $0.caught > 0 } + progress.filter { $0.caught == 0 }
        for (index, kind) in lit.enumerated() {
            let x = Self.margin + index % columns * cell.width + cell.width / 2
            parts.append(Self.tile(kind, x: x, y: top + index / columns * cell.height))
        }
        svg = Self.document(parts, height: top + (progress.count + columns - 1) / columns * cell.height + 64)
    }

    /// One catch, large. Its day is given, and not its time.
    package init(of entry: Catch, as kind: Kind, odds: Message, calendar: LocalCalendar) {
        let left = 470
        let colours = kind.tier.colours
        svg = Self.document(
            [
                "<circle cx=\"240\" cy=\"290\" r=\"186\" fill=\"\(colours.light)\" opacity=\".1\"/>",
                "<g transform=\"translate(80 130) scale(5)\">\(kind.medal)</g>",
                Self.text(kind.headline.localized, x: left, y: 176, size: 40, room: 26, weight: "bold"),
                Self.text(
                    entry.code, x: left - 6, y: 334, size: 940 / max(entry.code.count, 6), weight: "bold",
                    fill: colours.light),
                Self.text(
                    (kind.significance(of: entry.code) ?? kind.catchphrase).localized, x: left, y: 400,
                    size: 30, room: 40),
                Self.text(
                    Message(
                        "{odds} · caught on {day}",
                        ["odds": odds, "day": calendar.date(of: entry.time)]
                    ).localized, x: left, y: 448,
                    size: 24, opacity: 0.75),
            ], height: 630)
    }

    /// The card as a PNG, drawn by the helper that has the picture libraries.
    package func png() throws(Failure) -> [UInt8] {
        let outcome = try Subprocess.run([IconFetcher.helper(), "--as-it-is"], input: Array(svg.utf8))
        guard outcome.succeeded else {
            throw Failure(.cannotDrawCard)
        }
        return outcome.output
    }

    /// The card as SVG if the name ends in .svg, and else as PNG.
    package func bytes(forFileNamed name: String) throws(Failure) -> [UInt8] {
        name.lowercased().hasSuffix(".svg") ? Array(svg.utf8) : try png()
    }

    private static func tile(_ progress: CatchCollection.Progress, x: Int, y: Int) -> String {
        let kind = progress.kind
        let lines = kind.label.localized.wrapped(to: 12)
        let name = lines.enumerated().map {
            text(
                $1, x: x, y: y + 88 + 16 * $0, size: 14, room: 13, anchor: "middle",
                opacity: progress.caught > 0 ? 1 : 0.75)
        }.joined()
        guard progress.caught > 0 else {
            return
                "<circle cx=\"\(x)\" cy=\"\(y + 32)\" r=\"29\" fill=\"#fff\" fill-opacity=\".05\" stroke=\"#fff\" stroke-opacity=\".3\" stroke-width=\"2\"/>"
                + text(kind.symbol, x: x, y: y + 38, size: 16, weight: "bold", anchor: "middle", opacity: 0.6)
                + name
        }
        let ring =
            "<circle cx=\"\(x)\" cy=\"\(y + 32)\" r=\"35.5\" fill=\"none\" stroke=\"\(kind.tier.colours.light)\" stroke-width=\"2\"/>"
        return (progress.isComplete ? ring : "")
            + "<g transform=\"translate(\(x - 32) \(y))\">\(kind.medal)</g>" + name
            + text(
                progress.score.localized, x: x, y: y + 89 + 16 * lines.count, size: 12, anchor: "middle",
                opacity: 0.85)
    }

    private static func bar(_ fraction: Double, y: Int) -> String {
        let length = width - 2 * margin
        let shape = "<rect x=\"\(margin)\" y=\"\(y)\" height=\"10\" rx=\"5\""
        return
            "\(shape) width=\"\(length)\" fill=\"#fff\" opacity=\".18\"/>\(shape) width=\"\(Int(fraction * Double(length)))\" fill=\"#f8d54a\"/>"
    }

    static func text(
        _ words: String, x: Int, y: Int, size: Int, room: Int = 100, weight: String = "normal",
        anchor: String = "start",
        fill: String = "#fff", opacity: Double = 1
    ) -> String {
        // There is room for so many Latin letters. More are drawn smaller, down to half the size.
        let words = words.cut(to: 2 * room)
        let size = size * room / max(room, words.columns)
        // SVG does not find the direction by itself, and its anchors turn round with it.
        let isRightToLeft = words.unicodeScalars.first == "\u{200F}"
        let side = isRightToLeft ? ["start": "end", "end": "start"][anchor] ?? anchor : anchor
        let direction = isRightToLeft ? " direction=\"rtl\"" : ""
        return """
            <text x="\(x)" y="\(y)" font-size="\(size)" font-weight="\(weight)" text-anchor="\(side)"\(direction) fill="\(fill)" \
            opacity="\(opacity)">\(words.printable.markupEscaped)</text>
            """
    }

    static func document(_ parts: [String], height: Int) -> String {
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="\(width)" height="\(height)" viewBox="0 0 \(width) \(height)" font-family="sans-serif">
        \(Tier.gradients)
        <linearGradient id="night" x2="1" y2="1"><stop stop-color="#1d1040"/><stop offset="1" stop-color="#53299f"/></linearGradient>
        <radialGradient id="glow" cx="1" cy="0" r=".7"><stop stop-color="#f06ac0" stop-opacity=".4"/>\
        <stop offset="1" stop-color="#f06ac0" stop-opacity="0"/></radialGradient>
        <rect width="100%" height="100%" fill="url(#night)"/><rect width="100%" height="100%" fill="url(#glow)"/>
        \(parts.joined(separator: "\n"))
        \(text(footer.localized, x: width / 2, y: height - 34, size: 20, anchor: "middle", opacity: 0.8))
        </svg>

        """
    }
}

extension String {
    /// SVG does not wrap or clip text by itself.
    fileprivate func cut(to length: Int) -> String { count > length ? prefix(length - 1) + "…" : self }

    /// The text on one line, or broken into two.
    fileprivate func wrapped(to length: Int) -> [String] {
        guard count > length, let space = prefix(length + 1).lastIndex(of: " ") ?? firstIndex(of: " ") else {
            return [self]
        }
        return [String(self[..<space]), String(self[space...].dropFirst())]
    }

    /// About how many Latin letters would be as wide. Chinese and Korean letters are twice that.
    fileprivate var columns: Int { count + unicodeScalars.count { $0.value >= 0x2E80 } }
}
