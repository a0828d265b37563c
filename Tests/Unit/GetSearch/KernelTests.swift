import Accounts
import CKernels
import Crypto
import GetSearch
import Support
import TestSupport
import Testing
import Wording

private func skipUnlessAvailable(_ kernel: Kernel) throws {
    guard kernel != .fastest, !Kernel.available.contains(kernel) else { return }
    try Test.cancel("this processor cannot run \(kernel.rawValue)")
}

@Test(
    "Every kernel gives RFC 6238's codes, be it through libgcrypt", arguments: Kernel.allCases,
    [(Algorithm.sha1, 20, 69_279_037), (.sha256, 32, 90_698_825), (.sha512, 64, 38_618_901)])
func vectors(kernel: Kernel, vector: (algorithm: Algorithm, keyLength: Int, code: UInt32)) throws {
    try skipUnlessAvailable(kernel)
    let key = Secret(String(repeating: "1234567890", count: 7).utf8.prefix(vector.keyLength))
    let step: UInt64 = 2_000_000_000 / 30
    var found: [UInt32] = []
    try kernel.scan(Credential(key: key, algorithm: vector.algorithm), steps: step - 2500..<step + 1) {
        found += $1
    }
    #expect(found.count == 2501)
    #expect(found.last.map { $0 % 100_000_000 } == vector.code)
}

@Test(
    "Every kernel agrees with libgcrypt, for keys of any length",
    arguments: Kernel.allCases, Algorithm.allCases)
func kernels(kernel: Kernel, algorithm: Algorithm) throws {
    try skipUnlessAvailable(kernel)
    var random = SeededRandom(seed: 2104)
    for length in 1...200 {
        let credential = try Credential(key: Secret(random.bytes(length)), algorithm: algorithm)
        let count = length == 20 ? 4200 : random.int(0...40)
        // Two in three start just below 2³² or at the very bottom.
        let first = UInt64(random.pick([(1 << 32) - random.int(0...count), 0, random.int(0...1 << 60)]))
        let steps = first..<first + UInt64(count)
        var found: [UInt32] = []
        try kernel.scan(credential, steps: steps) { step, values in
            #expect(step == first + UInt64(found.count))
            found += values
        }
        let hmac = try HMAC(algorithm, key: credential.key)
        var expected: [UInt32] = []
        for step in steps { expected.append(hmac.truncated(counter: step)) }
        try #require(found == expected, "a key of \(length) bytes, steps \(steps)")
    }
}

@Test("The fastest kernel is one that this processor runs", arguments: Algorithm.allCases)
func fastest(algorithm: Algorithm) {
    let winner = Kernel.fastest.resolved(for: algorithm)
    #expect(Kernel.available.contains(winner))
    #expect((winner == .gcrypt) == [.sha224, .sha384].contains(algorithm))
}

@Test("A forced kernel leaves only what it lacks to libgcrypt")
func forced() {
    let workers = Algorithm.allCases.map(Kernel.portable.resolved)
    #expect(workers == [.portable, .gcrypt, .portable, .gcrypt, .portable])
}

@Test("A kernel that is wrong in one lane never searches")
func knownAnswers() throws {
    let broken = Routine(of: .portable, for: .sha1, width: 4) { key, first, count, values in
        checkem_portable().sha1.fill?(key, first, count, values)
        for index in stride(from: 3, to: count, by: 4) { values[index] ^= 1 }
    }
    for _ in 0..<2 {
        let failure = #expect(throws: Failure.self) {
            try broken.scan(key: Secret([1]), steps: 0..<1) { _, _ in Issue.record("it searched") }
        }
        #expect(failure?.message == "the portable search kernel computes wrong SHA1 codes")
    }
}
