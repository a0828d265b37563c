import Gets
import Support
import Terminal

extension Tier {
    var colour: Style {
        switch self {
        case .ultraRare: .yellow
        case .rare: .magenta
        case .common: .cyan
        }
    }

    var styled: Styled { Styled(rawValue, colour) }
}

extension Kind {
    var styledTitle: Styled { Styled(headline.text, tier.colour, .bold) }
}

extension Styled {
    /// A code as lists show it: lit up if it is a GET of `kind`, and else in bold if it has trips.
    init(code: String, kind: Kind?) {
        self.init(code, kind.map { [$0.tier.colour, .bold] } ?? (Kind.trips.contains(code) ? [.bold] : []))
    }

    static func hiddenCode(digits: Int) -> Styled { Styled(String(repeating: "•", count: digits), .dim) }

    static func headings(_ titles: String...) -> [Styled] { titles.map { Styled($0, .dim) } }
}
