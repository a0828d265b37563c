import Gets
import Support
import TestSupport
import Testing

private let everything = GetTable(Catalogue().kinds)

/// Each kind's number of codes, and how many of them it wins, from the catalogue's specification.
private let counts: [String: (codes: Int, wins: Int)] = [
    "sexts": (10, 10), "units": (10, 9), "hundred-thousands": (10, 9), "counting": (12, 12),
    "fibonacci": (2, 2),
    "pi": (1, 1), "tau": (2, 2), "e": (1, 1), "phi": (1, 1), "root-two": (1, 1), "apery": (2, 2),
    "euler-gamma": (2, 2),
    "light-speed": (2, 2), "planck": (2, 2), "avogadro": (2, 2), "gravitation": (2, 2),
    "elementary-charge": (2, 2),
    "boltzmann": (2, 2), "fine-structure": (2, 2), "permittivity": (2, 2), "repeated-twos": (100, 88),
    "tens": (100, 88), "near-counting": (134, 128), "quints": (190, 160), "near-sexts": (540, 344),
    "palindrome": (1000, 950),
    "repeated-threes": (1000, 890), "quads": (2800, 2250), "trips": (36910, 33823), "power-of-two": (10, 10),
    "stairs": (16, 16),
    "pyramid": (16, 16), "binary": (64, 60), "double-trips": (90, 88), "rotator": (125, 112), "echo": (1, 0),
    "twins": (1, 0),
    "today": (3, 0), "clock": (30, 0),
]

@Test("Every kind has its exact count of codes and of wins")
func exactCounts() {
    let winners = Set(Kind.builtIn.flatMap(\.codes)).compactMap {
        everything.kind(of: $0.padded(to: 6))?.name
    }
    #expect(Set(Kind.builtIn.map(\.name)) == Set(counts.keys))
    for kind in Kind.builtIn {
        #expect(kind.count == counts[kind.name]?.codes, "\(kind.name)")
        #expect(winners.count { $0 == kind.name } == counts[kind.name]?.wins, "\(kind.name)")
    }
}

@Test(
    "Tiers add up, and a kind's switch beats its type's and its tier's",
    arguments: [
        (["ultra-rare": true], 110), (["ultra-rare": true, "rare": true], 834),
        (["ultra-rare": true, "rare": true, "common": true, "repetitions": true], 5268),
        (["ultra-rare": true, "rare": true, "common": true, "trips": true], 39091),
        (["ultra-rare": true, "physics": false], 94), (["physics": false, "planck": true], 2),
    ])
func distinctCodes(switches: [String: Bool], count: Int) {
    #expect(GetTable(Catalogue().kinds.filter { $0.isOn(under: switches) }).count == count)
}

@Test("Runs and mirrors agree with looking at the digits")
func naiveRules() {
    var random = SeededRandom(seed: 555)
    let kinds = Dictionary(uniqueKeysWithValues: Kind.builtIn.map { ($0.name, $0) })
    for _ in 0..<2000 {
        let few = [random.int(0...9), random.int(0...9), random.int(0...9)]
        let digits = (0..<6).map { _ in random.pick(few) }
        let run =
            digits.indices.map { start in digits[start...].prefix { $0 == digits[start] }.count }.max() ?? 0
        let expected = [
            "sexts": run == 6, "quints": run >= 5, "quads": run >= 4, "trips": run >= 3,
            "palindrome": digits == digits.reversed(), "repeated-threes": digits[..<3] == digits[3...],
            "repeated-twos": digits[..<4] == digits[2...],
            "binary": digits.allSatisfy { $0 < 2 },
            "double-trips": digits[0] != digits[3] && Set(digits[..<3]).count == 1
                && Set(digits[3...]).count == 1,
            "rotator": digits.reversed().map { [0: 0, 1: 1, 8: 8, 6: 9, 9: 6][$0] } == digits,
            "stairs": [1, -1].contains { step in digits == [0, 0, 1, 1, 2, 2].map { digits[0] + $0 * step } },
            "pyramid": [1, -1].contains { step in digits == [0, 1, 2, 2, 1, 0].map { digits[0] + $0 * step }
            },
            "near-sexts": few.contains { digit in digits.count { $0 == digit } == 5 },
        ]
        #expect(
            expected.keys.allSatisfy {
                kinds[$0]?.contains(digits.map(String.init).joined()) == expected[$0]
            }, "\(digits)")
    }
}

@Test(
    "A code is judged on its last six digits, and the rarest kind wins",
    arguments: [
        ("000000", "sexts"), ("92314159", "pi"), ("661034", "planck"), ("000730", "fine-structure"),
        ("255555", "quints"),
        ("001100", "binary"), ("123321", "pyramid"), ("690069", "rotator"), ("135531", "palindrome"),
        ("098765", "counting"), ("31415926", nil), ("55555", nil), ("+55555", nil),
    ])
func winners(code: String, name: String?) { #expect(everything.kind(of: code)?.name == name) }

@Test("A custom kind wins ties, shadows its namesake, and has its tier from its count")
func customKinds() throws {
    func kind(_ name: String, _ masks: String...) -> Kind {
        Kind(custom: name, masks: masks.compactMap(Mask.init))
    }
    let catalogue = Catalogue(custom: [
        kind("mine", "314159"), kind("sexts", "??1337", "001337"), kind("pairs", "aaBBcc"),
    ])
    let table = GetTable(catalogue.kinds.filter { $0.isOn(under: ["pi": true, "quads": true]) })
    #expect(
        ["314159", "991337", "112233", "555557", "112234"].map { table.kind(of: $0)?.headline.text } == [
            "Mine GET!!!", "Sexts GET!!", "Pairs GET!", "Quads GET!", nil,
        ])
    #expect(try catalogue.kinds(named: "Custom").map(\.codes.count) == [1, 100, 1000])
    #expect(!kind("mine", "314159").isOn(under: ["custom": false, "ultra-rare": true]))
    #expect(["12345", "1234567", "12345*", "１２"].allSatisfy { Mask($0) == nil })
}

@Test("By default an account has a GET every 10 hours by its digits")
func meanWait() throws {
    var random = SeededRandom(seed: 1)
    let accounts = try [random.account(), random.account(digits: 5)]
    let kinds = Catalogue().kinds.filter { $0.tier <= .rare && $0.coincidence == nil }
    #expect((24 / accounts.getsPerDay(of: kinds)).rough == "10")
}

@Test(
    "Equally rare kinds tie to the last bit, in any order of the accounts",
    arguments: ["pi", "twins"])
func steadyOdds(name: String) throws {
    var random = SeededRandom(seed: 1)
    let accounts = try (15...60).map { try random.account(period: $0) }
    let kinds = try Catalogue().kinds(named: name)
    #expect(Set((0..<100).map { _ in accounts.shuffled(using: &random).getsPerDay(of: kinds) }).count == 1)
}

@Test("Twins grow with the square of the accounts", arguments: [(1, nil), (10, "7.7"), (50, "0.3")])
func twinOdds(count: Int, days: String?) throws {
    var random = SeededRandom(seed: 1)
    let twins = try Catalogue().kinds(named: "twins")[0]
    #expect(
        try (0..<count).map { _ in try random.account() }.meanWait(for: twins).map { ($0 / 86400).rough }
            == days)
}

@Test(
    "A code in scientific notation is spelled out",
    arguments: [("661034", "66 10 34"), ("299108", "299 10 8"), ("891012", "89 10 12")])
func notation(code: String, spelling: String) {
    #expect(everything.kind(of: code)?.significance(of: code)?.text.hasSuffix(", so \(spelling)") == true)
}
