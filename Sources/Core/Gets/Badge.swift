extension Tier {
    /// The colours of a tier's badge, in CSS's notation.
    package struct Colours: Sendable {
        /// The ends of its gradient.
        package let light: String
        package let deep: String
        /// The colour of text on that gradient.
        package let face: String
    }

    package var colours: Colours {
        switch self {
        case .ultraRare: Colours(light: "#fbe36b", deep: "#eda411", face: "#4d3300")
        case .rare: Colours(light: "#b57cf0", deep: "#6f3cc9", face: "#ffffff")
        case .common: Colours(light: "#5cb0f0", deep: "#1c68c8", face: "#ffffff")
        }
    }
}
