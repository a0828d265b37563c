import Crypto
import GetSearch
import Gets
import Synchronization
import TestSupport
import Testing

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
    let pool = WorkerPool.foreground(workers: [1, 2, 3, 16][seed], kernel: .fastest)
    var found = [Get]()
    var ends = [Int]()
    try pool.run(SearchRequest(GetJudge(table: dense, accounts: accounts, calendar: .system()), times: times))
    { batch in
        found += batch.gets
        ends.append(batch.searchedUntil)
        return true
    }
    #expect(ends.count > 2)
    #expect(ends == ends.sorted())
    #expect(ends.last == times.upperBound)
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
    let search = try WorkerPool.background(workers: 3, kernel: .fastest).start(request) { result in
        reached.withLock { $0 = (try? result.get().searchedUntil) ?? -1 }
    }
    try waitUntil("the search is under way") { reached.withLock { $0 != 0 } }
    search.cancel()
    await search.value
    #expect((1..<1 << 37).contains(reached.withLock { $0 }))
}
