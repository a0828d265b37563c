import Access
import Config
import Context
import GetSearch
import Gets
import Names
import OpenVault
import Platform
import Schedule
import Support
import Vault

/// Which coming GETs to list, and how much to tell of them.
package struct GetQuery {
    package var kinds: [Kind]
    /// The chosen group. Nil means every account.
    package var account: AccountInfo?
    package var start: Int?
    package var count: Int = 10
    /// Whether only the first GET of each kind is wanted.
    package var isOnePerKind: Bool = false
    package var namesAccounts: Bool = false
    /// Whether kinds and digits are wanted too.
    package var reveals: Bool = false

    package init(kinds: [Kind]) { self.kinds = kinds }
}

/// One GET, with as much as its query asked for.
package struct ComingGet {
    package let time: Int
    package let expiry: Int
    package let tier: Tier
    package let account: AccountInfo?
    package let revealed: (kind: Kind, code: String)?
    /// Why it will not pop up, if it will not.
    package let silence: PopupForecast.Silence?
}

extension OpenVault {
    /// Searches up to a hundred years ahead, and reports the GETs in time order with the fraction that is done.
    /// Returns whether it ran out of kinds that can ever come.
    package func comingGets(
        _ query: GetQuery, under rules: Rules, caught: CaughtCodes, pausedUntil: Int?, using pool: WorkerPool,
        report: ([ComingGet], _ progress: Double) throws -> Void
    ) throws -> Bool {
        let table = GetTable(query.kinds)
        // The first GET of each kind is soon the only one that it can be. A custom kind can be rewritten between
        // two searches, so that they spell out any code together.
        let isNarrow = query.isOnePerKind || query.kinds.contains { $0.family == .custom && $0.count > 0 }
        let candidates = isNarrow ? 1 : table.fewestCandidates(beside: rules.table)
        let access = query.reveals ? AccessRequest.secret : .getTime(candidates: candidates)
        if query.namesAccounts && query.account == nil { _ = try contents(for: .names) }
        let contents = try contents(for: access)
        let start = query.start ?? now
        let request = SearchRequest(
            GetJudge(table: table, accounts: contents.accounts, calendar: .system()),
            of: try query.account.map { [try contents.account($0)] }, from: start)
        var forecast = PopupForecast(
            rules: rules, accounts: contents.accounts, caught: caught,
            pause: pausedUntil.map { min(now, $0)..<$0 },
            calendar: .system(), pool: pool)
        // One account has no twin, and waiting for it would take the whole hundred years.
        var unseen = GetTable(query.kinds.filter { accounts.meanWait(for: $0) != nil })
        var found = 0
        try pool.run(request) { batch in
            var gets: [ComingGet] = []
            for get in batch.gets where found + gets.count < query.count {
                guard let get = query.isOnePerKind ? get.first(of: &unseen) : get else { continue }
                gets.append(
                    ComingGet(
                        time: get.time, expiry: get.expiry, tier: get.kind.tier,
                        account: query.namesAccounts ? get.account.info : nil,
                        revealed: query.reveals ? (get.kind, get.code) : nil,
                        silence: try forecast.silence(of: get)))
            }
            // A search can outlast the password, and cannot start again once it has reported a GET.
            do { if !gets.isEmpty { _ = try self.contents(for: access) } } catch { throw Failure(error) }
            found += gets.count
            let searched = Double(batch.searchedUntil - start) / Double(SearchRequest.reach)
            try report(gets, max(Double(found) / Double(max(query.count, 1)), searched))
            return found < query.count && !unseen.kinds.isEmpty
        }
        return unseen.kinds.isEmpty
    }
}

extension Get {
    /// This GET as the rarest of the `unseen` kinds that it belongs to, all of which it then accounts for.
    fileprivate func first(of unseen: inout GetTable) -> Get? {
        guard let kind = unseen.kind(of: code, being: self.kind.coincidence) else { return nil }
        unseen = GetTable(unseen.kinds.filter { !$0.contains(code) && $0 != self.kind })
        return Get(account: account, time: time, code: code, kind: kind)
    }
}
