import OTP
import Support

/// Kinds compiled for searching: one bit for each of the million codes, and the winner of each set bit.
@usableFromInline
package struct GetTable: Sendable {
    /// Rarest first.
    package let kinds: [Kind]
    @usableFromInline let bits: [UInt64]
    /// How many bits are set before each word, which turns a code into its place in `winners`.
    private let ranks: [Int32]
    private var winners: [Int32]

    /// Takes kinds in the catalogue's order.
    package init(_ kinds: [Kind]) {
        var bits = [UInt64](repeating: 0, count: Kind.allCodes / 64)
        for kind in kinds { for code in kind.codes { bits[Int(code >> 6)] |= 1 << UInt64(code & 63) } }
        var count: Int32 = 0
        ranks = bits.map { word in
            defer { count += Int32(word.nonzeroBitCount) }
            return count
        }
        self.kinds = kinds
        self.bits = bits
        winners = [Int32](repeating: 0, count: Int(count))
        for (index, kind) in kinds.enumerated().reversed() {
            for code in kind.codes { winners[rank(of: code)] = Int32(index) }
        }
    }

    /// How many distinct codes are GETs.
    package var count: Int { winners.count }

    /// Whether the code of a truncated HMAC value is a GET. This is the search's inner loop.
    @inlinable
    package func isGet(truncated value: UInt32) -> Bool {
        let code = value % 1_000_000
        return bits[Int(code >> 6)] >> UInt64(code & 63) & 1 == 1
    }

    /// The one place that decides which kind a code is: the rarest of this table's that it belongs to.
    package func kind(of code: String) -> Kind? {
        guard let number = Kind.number(of: code), isGet(truncated: UInt32(number)) else { return nil }
        return kinds[Int(winners[rank(of: number)])]
    }

    /// The account's code at `time`, if that is a GET.
    package func get(of account: Account, at time: Int) throws(Failure) -> Get? {
        guard account.credential.canHaveGets else { return nil }
        let code = try account.code(at: time)
        let start = account.credential.window(at: time).lowerBound
        return kind(of: code).map { Get(account: account, time: start, code: code, kind: $0) }
    }

    private func rank(of code: Int32) -> Int {
        let word = Int(code >> 6)
        return Int(ranks[word]) + (bits[word] & ((1 << UInt64(code & 63)) - 1)).nonzeroBitCount
    }
}
