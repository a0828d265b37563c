import Support

/// A few characters to paste into a chat. They name no account; the caller leaves out the codes that are
/// still valid.
package enum ChatLine {
    private static let squares = 10

    /// "🟨🟨🟪⬜⬜⬜⬜⬜⬜⬜ 11/39 kinds · best: 314159 Pi · Check 'em".
    package static func of(_ progress: [CatchCollection.Progress]) -> String {
        let found = progress.filter { $0.caught > 0 }
        // Each square stands for a tenth of the kinds, in the colour of the rarest of them.
        let meter = (0..<squares).map {
            found.dropFirst($0 * progress.count / squares).first?.kind.tier.square ?? "⬜"
        }
        let best = progress.rarest.map { " · best: \($0.entry.code) \($0.kind.displayName)" } ?? ""
        return "\(meter.joined()) \(found.count)/\(progress.count) kinds\(best) · \(Product.name)"
    }

    /// "🟨 314159 Pi GET!!! 1 in 1,000,000 · Check 'em".
    package static func of(_ entry: Catch, as kind: Kind, odds: String) -> String {
        "\(kind.tier.square) \(entry.code) \(kind.title) \(odds) · \(Product.name)"
    }
}

extension Tier {
    fileprivate var square: String {
        switch self {
        case .ultraRare: "🟨"
        case .rare: "🟪"
        case .common: "🟦"
        }
    }
}

extension Failure {
    package static let tooEarlyToShare: Failure = Failure(
        "a site might still take the code", hint: "share it once it has expired")
}
