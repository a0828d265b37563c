import Gets
import Platform

extension Kind {
    /// Its medal as SVG elements, 64 units across, from the origin. It needs `Tier.gradients` in the document.
    var medal: String {
        let size = symbol.count <= 2 ? 28 : symbol.count == 3 ? 20 : 16
        return """
            <circle cx="32" cy="32" r="31" fill="url(#\(tier.rawValue))"/>\
            <circle cx="32" cy="32" r="27.5" fill="none" stroke="#fff" stroke-opacity=".45" stroke-width="2"/>\
            <text x="32" y="\(32 + size * 35 / 100)" text-anchor="middle" font-family="sans-serif" font-size="\(size)" \
            font-weight="bold" fill="\(tier.colours.face)">\(symbol.markupEscaped)</text>
            """
    }

    var badgeDocument: String {
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64">
        \(Tier.gradients)
        \(medal)
        </svg>

        """
    }
}

extension Tier {
    static var gradients: String {
        allCases.map { tier in
            """
            <linearGradient id="\(tier.rawValue)" x2=".6" y2="1"><stop stop-color="\(tier.colours.light)"/>\
            <stop offset=".85" stop-color="\(tier.colours.deep)"/></linearGradient>
            """
        }.joined()
    }
}
