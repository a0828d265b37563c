/// Six characters that stand for a set of codes: a digit for itself, `?` for any digit, and a letter for
/// any digit that is the same wherever that letter appears.
package struct Mask: Hashable, Sendable {
    package let text: String
    /// The code with every free digit at zero.
    private let base: Int32
    /// What one step of each free digit adds: 101010 for the A of ABABAB.
    private let weights: [Int32]

    package init?(_ typed: String) {
        guard typed.utf8.count == 6, typed.allSatisfy(\.isASCII) else { return nil }
        text = typed.uppercased()
        var base: Int32 = 0
        var free: [(symbol: UInt8, weight: Int32)] = []
        for (symbol, place) in zip(text.utf8, [100_000, 10_000, 1000, 100, 10, 1] as [Int32]) {
            switch Unicode.Scalar(symbol) {
            case "0"..."9": base += Int32(symbol - UInt8(ascii: "0")) * place
            case "?": free.append((symbol, place))
            case "A"..."Z":
                if let seen = free.firstIndex(where: { $0.symbol == symbol }) {
                    free[seen].weight += place
                } else {
                    free.append((symbol, place))
                }
            default: return nil
            }
        }
        self.base = base
        weights = free.map(\.weight)
    }

    package var count: Int { weights.reduce(1) { count, _ in count * 10 } }

    /// The codes that match, in ascending order.
    package var codes: [Int32] {
        weights.reduce([base]) { codes, weight in
            var next: [Int32] = []
            next.reserveCapacity(codes.count * 10)
            for code in codes { for digit in 0..<Int32(10) { next.append(code + digit * weight) } }
            return next
        }
    }
}
