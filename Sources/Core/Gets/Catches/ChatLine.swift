import Identity
import Support

/// A few characters to paste into a chat. They name no account; the caller leaves out the codes that are
/// still valid.
package enum ChatLine {
    private static let squares = 10

    /// The line for a whole collection: "🟨🟨🟪⬜⬜⬜⬜⬜⬜⬜ 11/39 kinds · best: 314159 Pi · Check 'em".
    package static func forCollection(_ progress: [CatchCollection.Progress]) -> Message {
        let found = progress.filter { $0.caught > 0 }
        // Each square stands for a tenth of the kinds, in the colour of the rarest of them.
        let meter = (0..<squares).map {
            found.dropFirst($0 * progress.count / squares).first?.kind.tier.square ?? "⬜"
        }
        var values: Message.Values = [
            "meter": meter.joined(), "found": String(found.count), "total": String(progress.count),
            "app": Product.name,
        ]
        guard let best = progress.rarest else {
            return Message("{meter} {found}/{total} kinds · {app}", values)
        }
        values["code"] = best.entry.code
        values["kind"] = best.kind.label
        return Message("{meter} {found}/{total} kinds · best: {code} {kind} · {app}", values)
    }

    /// The line for one catch: "🟨 314159 Pi GET!!! 1 in 1,000,000 · Check 'em".
    package static func forCatch(_ entry: Catch, as kind: Kind, odds: some MessageValue) -> Message {
        Message(
            "{square} {code} {title} {odds} · {app}",
            [
                "square": kind.tier.square, "code": entry.code, "title": kind.headline, "odds": odds,
                "app": Product.name,
            ])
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
        saying: "a site might still take the code", hint: "share it once it has expired")
}
