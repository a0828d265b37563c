/// How rare a kind is. It follows from the kind's number of codes, and the rarest compares lowest.
package enum Tier: String, CaseIterable, Comparable, Sendable {
    case ultraRare = "ultra-rare"
    case rare
    case common

    package init(codes: Int) { self = codes <= 20 ? .ultraRare : codes <= 200 ? .rare : .common }

    var bangs: Int {
        switch self {
        case .ultraRare: 3
        case .rare: 2
        case .common: 1
        }
    }

    package static func < (left: Tier, right: Tier) -> Bool { left.bangs > right.bangs }
}

/// What the config and the command call a kind's type.
package enum Family: String, CaseIterable, Sendable {
    case repetitions
    case roundNumbers = "round-numbers"
    case sequences, maths, physics, moments, custom
}
