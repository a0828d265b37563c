import Config
import Gets
import OTP
import Search

/// When a GET comes, and how rare it is. Its account, kind and digits are not kept.
package struct NextGet: Equatable, Sendable {
    package let time: Int
    package let tier: Tier

    /// The first GET that is valid at `now` or later, or with `mustBeComing` the first that begins later.
    /// Nil if there is none in a hundred years.
    package static func find(
        among accounts: [Account], under rules: Rules, now: Int, mustBeComing: Bool, using pool: WorkerPool
    ) throws -> NextGet? {
        var first: Get?
        try pool.run(SearchRequest(accounts: accounts, table: rules.table, from: now)) { batch in
            first = batch.gets.first { !mustBeComing || $0.time > now }
            return first == nil
        }
        return first.map { NextGet(time: $0.time, tier: $0.kind.tier) }
    }
}
