import Accounts
import Crypto

/// SplitMix64, so that a failing property test fails the same way again.
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }

    package mutating func int(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }

    package mutating func chance(oneIn odds: Int) -> Bool { int(1...odds) == 1 }

    package mutating func pick<Element>(_ choices: [Element]) -> Element {
        choices[int(0...choices.count - 1)]
    }

    package mutating func bytes(_ count: Int) -> [UInt8] {
        (0..<count).map { _ in UInt8(truncatingIfNeeded: next()) }
    }

    package mutating func account(
        _ issuer: String = "Acme", algorithm: Algorithm = .sha1, digits: Int = 6, period: Int = 30
    ) throws -> Account {
        let credential = try Credential(
            key: Secret(bytes(20)), algorithm: algorithm, digits: digits, period: period)
        var account = Account(credential: credential, issuer: issuer, name: "ada")
        account.id = String(next(), radix: 16)
        return account
    }
}
