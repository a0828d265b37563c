import Support

/// A tile for every rare and ultra-rare code, lit once it is caught. Custom kinds are left out, so that every wall is the same
/// shape.
package struct Wall: Equatable, Sendable {
    package struct Band: Equatable, Sendable {
        package let title: Message
        /// The colour of its lit tiles, in CSS's notation.
        package let colour: String
        /// Nil for the band that holds all the ultra-rare kinds.
        package let kind: Kind?
        package let codes: [Int32]
    }

    private static let colours = [
        "#ff9f5a", "#ff6f91", "#f47cf0", "#b18cff", "#7aa7ff", "#4fd1f0", "#4fe3b5", "#a3e85f",
    ]

    /// The rarest first. A code stands only in the band of its rarest kind.
    package let bands: [Band]
    package let lit: Set<Int32>

    package init(_ catches: [Catch]) {
        var placed: Set<Int32> = []
        func place(_ kinds: [Kind]) -> [Int32] {
            kinds.flatMap(\.codes).filter { placed.insert($0).inserted }
        }
        let kinds = Catalogue().kinds.filter(\.isSmall)
        let golden = Band(
            title: "Ultra-rare", colour: Tier.ultraRare.colours.light, kind: nil,
            codes: place(kinds.filter { $0.tier == .ultraRare }))
        let others = kinds.filter { $0.tier == .rare }.enumerated().map { index, kind in
            Band(
                title: kind.label, colour: Self.colours[index % Self.colours.count], kind: kind,
                codes: place([kind]))
        }
        bands = [golden] + others
        lit = placed.intersection(catches.map(\.number))
    }

    package var score: Message {
        Message(
            "{lit} of {total} great numbers",
            ["lit": lit.count, "total": bands.map(\.codes.count).reduce(0, +)])
    }

    package func score(of band: Band) -> Message {
        Message(
            "{caught} of {total}",
            ["caught": band.codes.count(where: lit.contains), "total": band.codes.count])
    }
}
