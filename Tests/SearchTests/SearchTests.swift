import Crypto
import Gets
import OTP
import Search
import Synchronization
import TestSupport
import Testing

@Test(
    "Every kernel gives RFC 6238's codes, be it through libgcrypt", arguments: Kernel.available,
    [(Algorithm.sha1, 20, 69_279_037), (.sha256, 32, 90_698_825), (.sha512, 64, 38_618_901)])
func vectors(kernel: Kernel, vector: (algorithm: Algorithm, keyLength: Int, code: UInt32)) throws {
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
    "Each kernel of our own agrees with libgcrypt",
    arguments: Kernel.available.flatMap { kernel in kernel.algorithms.map { (kernel, $0) } })
func kernels(kernel: Kernel, algorithm: Algorithm) throws {
    var random = SeededRandom(seed: 2104)
    for length in 1...200 {
        let credential = try Credential(key: Secret(random.bytes(length)), algorithm: algorithm)
        let count = length == 20 ? 2100 : random.int(0...20)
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

/// A fifth of all codes, which makes slices short and the hits at their edges many.
private let dense = GetTable([Kind(custom: "dense", masks: ["?????1", "?????7"].compactMap(Mask.init))])

@Test("The pool finds what a plain loop finds, with any number of workers", arguments: 0..<4)
func poolAgainstLoop(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let accounts =
        try [7, 30, 30, 45, 100_000].map {
            try random.account(
                algorithm: random.pick(Algorithm.allCases), digits: random.int(6...10), period: $0)
        } + [random.account(digits: 5)]
    let start = random.int(0...1 << 33)
    let times = start..<start + random.int(180_000...200_000)
    var expected: [(time: Int, place: Int)] = []
    for (place, account) in accounts.dropLast().enumerated() {
        let period = account.credential.period
        let hmac = try HMAC(account.credential.algorithm, key: account.credential.key)
        for step in start / period...(times.upperBound - 1) / period
        where [1, 7].contains(hmac.truncated(counter: UInt64(step)) % 10) {
            expected.append((step * period, place))
        }
    }
    let pool = WorkerPool.foreground(workers: [1, 2, 3, 16][seed], kernel: Kernel.available[0])
    var found = [Get]()
    var ends = [Int]()
    try pool.run(SearchRequest(GetJudge(table: dense, accounts: accounts, calendar: .system()), times: times))
    { batch in
        found += batch.gets
        ends.append(batch.searchedUntil)
        return true
    }
    #expect(ends.count > 2 && ends == ends.sorted() && ends.last == times.upperBound)
    #expect(
        found.map { "\($0.time) \($0.account.id)" }
            == expected.sorted { $0 < $1 }.map { "\($0.time) \(accounts[$0.place].id)" })
    #expect(try found.prefix(50).allSatisfy { try $0.code == $0.account.code(at: $0.time) })
}

@Test("A cancelled search ends, although it has thousands of years to go")
func cancellation() async throws {
    var random = SeededRandom(seed: 9)
    let reached = Mutex(0)
    let request = SearchRequest(
        GetJudge(
            table: GetTable([Kind.builtIn[0]]), accounts: [try random.account(period: 1)], calendar: .system()
        ), times: 0..<1 << 37)
    let search = try WorkerPool.background(workers: 3, kernel: Kernel.available[0]).start(request) { result in
        reached.withLock { $0 = (try? result.get().searchedUntil) ?? -1 }
    }
    try waitUntil("the search is under way") { reached.withLock { $0 != 0 } }
    search.cancel()
    await search.value
    #expect((1..<1 << 37).contains(reached.withLock { $0 }))
}
