/// Kinds compiled for searching: one bit for each of the million codes, and the winner of each set bit.
@usableFromInline
package struct GetTable: Sendable {
    /// The kinds, rarest first.
    package let kinds: [Kind]
    /// The kinds that are moments, which have no bits in the table.
    package let moments: [Kind]
    @usableFromInline let bits: [UInt64]
    /// How many bits are set before each word, which turns a code into its place in `winners`.
    private let ranks: [Int32]
    private var winners: [Int32]

    /// Compiles the kinds, which must be in the catalogue's order.
    package init(_ kinds: [Kind]) {
        var bits = [UInt64](repeating: 0, count: Kind.allCodes / 64)
        for kind in kinds { for code in kind.codes { bits[Int(code >> 6)] |= 1 << UInt64(code & 63) } }
        var count: Int32 = 0
        ranks = bits.map { word in
            defer { count += Int32(word.nonzeroBitCount) }
            return count
        }
        self.kinds = kinds
        moments = kinds.filter { $0.coincidence != nil }
        self.bits = bits
        winners = [Int32](repeating: 0, count: Int(count))
        for (index, kind) in kinds.enumerated().reversed() {
            for code in kind.codes { winners[rank(of: code)] = Int32(index) }
        }
    }

    /// How many distinct codes are GETs by their digits.
    package var count: Int { winners.count }

    /// How many codes a GET of this tier could be. A moment counts as the codes that it can be at one time.
    package func candidates(in tier: Tier) -> Int {
        winners.count { kinds[Int($0)].tier == tier }
            + moments.filter { $0.tier == tier }.map(\.count).reduce(0, +)
    }

    /// Whether six digits are a GET by themselves. This is the search's inner loop.
    @inlinable
    package func contains(_ code: Int32) -> Bool { bits[Int(code >> 6)] >> UInt64(code & 63) & 1 == 1 }

    /// The one place that decides which kind a code is: the rarest of this table's that it belongs to.
    /// `holds` is asked about the moments that would beat what its digits make it.
    package func kind<Thrown>(of code: String, where holds: (Coincidence) throws(Thrown) -> Bool)
        throws(Thrown) -> Kind?
    {
        let byDigits = kind(ofDigits: code)
        for moment in moments where moment.count < byDigits?.count ?? .max {
            if let coincidence = moment.coincidence, try holds(coincidence) { return moment }
        }
        return byDigits
    }

    /// Returns the kind of a code whose coincidence, or lack of one, is already known.
    package func kind(of code: String, being known: Coincidence? = nil) -> Kind? {
        kind(of: code) { $0 == known }
    }

    private func kind(ofDigits code: String) -> Kind? {
        guard let number = Kind.number(of: code), contains(number) else { return nil }
        return kinds[Int(winners[rank(of: number)])]
    }

    private func rank(of code: Int32) -> Int {
        let word = Int(code >> 6)
        return Int(ranks[word]) + (bits[word] & ((1 << UInt64(code & 63)) - 1)).nonzeroBitCount
    }
}
