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

/// The next GET, without its account, kind or digits. Its time comes only through `OpenVault.details`.
package struct NextGet: Equatable, Sendable {
    let time: Int
    let tier: Tier
    let request: AccessRequest

    package func hasBegun(at now: Int) -> Bool { time <= now }
}

extension OpenVault {
    /// The first GET of these accounts that begins after now. Nil if there is none in a hundred years.
    package func nextGet(of chosen: [AccountInfo], under rules: Rules, using pool: WorkerPool) throws
        -> NextGet?
    {
        try nextGet(of: chosen, after: now, under: rules, using: pool) { _ in true }
    }

    /// The first GET that will pop up if the user is there. With popups off, it is the first of all.
    package func nextPopup(under rules: Rules, caught: CaughtCodes, using pool: WorkerPool) throws -> NextGet?
    {
        let notify = rules.config.notify
        guard notify.popups else { return try nextGet(of: accounts, under: rules, using: pool) }
        guard notify.quietHours.share < 1 else { return nil }
        let calendar = LocalCalendar.system()
        let today = calendar.day(of: now)
        let tally = DailyTally(text: try locations.file(.dailyTally).read() ?? "")
        let isDaySpent = notify.cap.map { tally.count(on: today) >= $0 } == true
        var forecast = PopupForecast(
            rules: rules, accounts: try contents(for: .searchedNames).accounts, caught: caught,
            pause: try PauseFile(locations).end(after: now).map { min(now, $0)..<$0 }, calendar: calendar,
            pool: pool)
        return try nextGet(
            of: accounts.filter { !notify.mutes($0) },
            after: isDaySpent ? calendar.start(ofDay: today + 1) - 1 : now,
            under: rules, using: pool
        ) { try forecast.silence(of: $0) == nil }
    }

    private func nextGet(
        of chosen: [AccountInfo], after time: Int, under rules: Rules, using pool: WorkerPool,
        where isWanted: (Get) throws -> Bool
    ) throws -> NextGet? {
        let contents = try contents(for: .searchedNames)
        let judge = rules.judge(among: contents.accounts, in: .system())
        let request = try SearchRequest(judge, of: chosen.map(contents.account), from: time)
        return try first(of: request, using: pool, where: { try $0.time > time && isWanted($0) }).map {
            let candidates = rules.table.fewestCandidates(in: [$0.kind.tier], beside: rules.table)
            return NextGet(time: $0.time, tier: $0.kind.tier, request: .getTime(candidates: candidates))
        }
    }

    /// When it comes and how rare it is. Nil on a shared screen, or if that would give its code away.
    package func details(of next: NextGet) -> (time: Int, tier: Tier)? {
        allows(.code) && allows(next.request) ? (next.time, next.tier) : nil
    }

    /// The start of the day of an account's first GET. A day is too coarse to log in with.
    package func dayOfFirstGet(of account: AccountInfo, under rules: Rules) throws -> Int? {
        // Twins are left out, since finding them for each of many new accounts would take quadratic time.
        let keyed = try contents(for: .searchedNames).account(account)
        let request = SearchRequest(rules.judge(among: [keyed], in: .system()), from: now)
        return try first(of: request, using: .foreground(kernel: .chosen())).map { Self.startOfDay($0.time) }
    }

    /// The start of the day on which each of these codes next comes, on whichever account. One that does not come
    /// in a hundred years is left out, and on a shared screen all are.
    package func days(of codes: [Int32]) throws -> [Int32: Int] {
        guard !codes.isEmpty, allows(.code) else { return [:] }
        let table = GetTable([Kind(custom: "missing", masks: codes.compactMap { Mask($0.padded(to: 6)) })])
        let judge = GetJudge(table: table, accounts: try contents(for: .code).accounts, calendar: .system())
        var days: [Int32: Int] = [:]
        try WorkerPool.foreground(kernel: .chosen()).run(SearchRequest(judge, from: now)) { batch in
            for get in batch.gets {
                if let number = Kind.number(of: get.code), days[number] == nil {
                    days[number] = Self.startOfDay(get.time)
                }
            }
            return days.count < codes.count
        }
        return days
    }

    private func first(
        of request: SearchRequest, using pool: WorkerPool,
        where isWanted: (Get) throws -> Bool = { _ in true }
    ) throws
        -> Get?
    {
        var first: Get?
        try pool.run(request) { batch in
            first = try batch.gets.first(where: isWanted)
            return first == nil
        }
        return first
    }

    private static func startOfDay(_ time: Int) -> Int {
        let calendar = LocalCalendar.system()
        return calendar.start(ofDay: calendar.day(of: time))
    }
}

extension GetTable {
    /// The fewest codes that one of this table's GETs could be, to somebody who is told its tier, and whether
    /// `enabled` has it too.
    func fewestCandidates(in tiers: [Tier] = Tier.allCases, beside enabled: GetTable) -> Int {
        var isTaken = [Bool](repeating: false, count: Kind.allCodes)
        var counts: [Tier: (on: Int, off: Int)] = [:]
        for kind in kinds {
            var count = counts[kind.tier] ?? (0, 0)
            for code in kind.codes where !isTaken[Int(code)] {
                isTaken[Int(code)] = true
                if enabled.contains(code) { count.on += 1 } else { count.off += 1 }
            }
            if kind.coincidence != nil {
                if enabled.moments.contains(kind) { count.on += kind.count } else { count.off += kind.count }
            }
            counts[kind.tier] = count
        }
        return tiers.compactMap { counts[$0] }.flatMap { [$0.on, $0.off] }.filter { $0 > 0 }.min() ?? .max
    }
}
