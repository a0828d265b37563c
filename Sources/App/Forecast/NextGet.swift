import Accounts
import GetSearch
import Gets
import Support

/// When a GET comes, and how rare it is. Its account, kind and digits are not kept.
package struct NextGet: Equatable, Sendable {
    package let time: Int
    package let tier: Tier

    /// The first GET that is valid at `now` or later, or with `mustBeComing` the first that begins later.
    /// Nil if there is none in a hundred years.
    package static func find(
        _ judge: GetJudge, of accounts: [Account]? = nil, now: Int, mustBeComing: Bool, using pool: WorkerPool
    ) throws -> NextGet? {
        var first: Get?
        try pool.run(SearchRequest(judge, of: accounts, from: now)) { batch in
            first = batch.gets.first { !mustBeComing || $0.time > now }
            return first == nil
        }
        return first.map { NextGet(time: $0.time, tier: $0.kind.tier) }
    }

    /// When each of these codes next begins, on whichever account. One that does not in a hundred years is left out.
    package static func times(of codes: [Int32], among accounts: [Account], now: Int, using pool: WorkerPool)
        throws -> [Int32: Int]
    {
        guard !codes.isEmpty else { return [:] }
        let table = GetTable([Kind(custom: "missing", masks: codes.compactMap { Mask($0.padded(to: 6)) })])
        var times: [Int32: Int] = [:]
        try pool.run(
            SearchRequest(GetJudge(table: table, accounts: accounts, calendar: .system()), from: now)
        ) { batch in
            for get in batch.gets {
                if let number = Kind.number(of: get.code), times[number] == nil { times[number] = get.time }
            }
            return times.count < codes.count
        }
        return times
    }
}
