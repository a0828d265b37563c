import Access
import Accounts
import Config
import Gets
import Schedule
import Support

/// What should pop up, worked out from nothing at each instant: no horizon, no wheel and no outbox.
struct NaiveModel {
    private struct Sight: Hashable {
        let time: Int
        let expiry: Int
        let account: String
        let rarity: Int
        let code: String

        var name: String { "\(account) \(time)" }
        var isUltraRare: Bool { rarity <= 20 }
        static func < (left: Sight, right: Sight) -> Bool {
            (left.rarity, left.time, left.account) < (right.rarity, right.time, right.account)
        }
    }

    let codes: Rig.Codes
    var utcOffset: @Sendable (Int) -> Int
    var accounts: [Account]?
    var config: Config?
    var isServerListening = true
    var complaint: String?
    /// The sleeps whose GETs have not been counted yet.
    var sleeps: [Range<Int>] = []
    /// The ultra-rare GETs that were missed, and have not been told of yet.
    private var missed: Set<String> = []
    var catches: [Catch] = []
    var isPaused = false
    var audience = Audience.present
    /// How many GETs have popped up under `daily-best`, by day.
    private var spent: [Int: Int] = [:]
    /// The expiry of each ultra-rare GET that its owner could not see.
    private var unseen: [String: Int] = [:]
    private var restartUptime: Int?
    /// The uptime until which each popup counts as shown.
    private var shown: [String: Int] = [:]

    init(codes: @escaping Rig.Codes, utcOffset: @escaping @Sendable (Int) -> Int) {
        self.codes = codes
        self.utcOffset = utcOffset
    }

    /// The popups of a stretch in which nothing changes but the time.
    mutating func popups(from start: ClockReading, through end: Int) -> [String] {
        if accounts != nil, config != nil {
            let passed = sleeps.flatMap { eligible(in: $0, evenIfBeaten: true) }.filter {
                $0.isUltraRare && $0.expiry <= start.time
            }
            missed.formUnion(passed.filter { !wasShown("get", $0, start.uptime) }.map(\.name))
            sleeps = []
        }
        let cap = config?.notify.dailyBest ?? 0
        let seesAll = audience == .present || audience == .idle && cap == 0
        if seesAll { tellOfUnseen(at: start.time) }
        let takesWarnings = isServerListening && audience != .shared
        let takesGets = takesWarnings && !isPaused && (cap == 0 || audience == .present)
        var popups: [String] = []
        if takesWarnings, let complaint = complaint.take() {
            popups.append("\(start.time) config \(complaint)")
        }
        if takesGets && !missed.isEmpty {
            popups.append("\(start.time) away \(missed.count)")
            missed = []
        }
        let lead = config?.notify.headsUp ?? 0
        let tier = config?.notify.headsUpFrom ?? .common
        let sights = eligible(in: start.time - 3600..<end + lead + 1)
        let midnights = stride(from: (start.time / 900 + 1) * 900, through: end, by: 900).filter {
            day(of: $0) != day(of: $0 - 1)
        }
        let instants = Set([start.time] + midnights + sights.flatMap { [$0.time, $0.time - lead] }).filter {
            (start.time...end).contains($0)
        }
        for time in instants.sorted() {
            let uptime = start.uptime + time - start.time
            let live = sights.filter { ($0.time..<$0.expiry).contains(time) }
            let near = sights.filter {
                ($0.time - lead..<$0.time).contains(time) && Tier(codes: $0.rarity) <= tier
                    && !isQuiet($0.time - lead) && !wasShown("get", $0, uptime)
                    && uptime + $0.time - lead - time - 1 > restartUptime ?? .min
            }
            let room = cap == 0 ? .max : max(0, cap - spent[day(of: time), default: 0])
            for sight in live where !wasShown("get", sight, uptime) && sight.isUltraRare && !seesAll {
                if !isPaused && room > 0 { unseen[sight.name] = sight.expiry }
            }
            guard takesGets, room > 0 else { continue }
            let gets = show(live, as: "get", atMost: room, uptime: uptime)
            if cap > 0 { spent[day(of: time), default: 0] += gets.count }
            popups += gets.prefix(3).map { "\(time) get \($0.name)" }
            if gets.count > 3 { popups.append("\(time) more \(gets.count - 3)") }
            guard gets.count < room else { continue }
            let headsUps = show(near, as: "heads-up", uptime: uptime)
            popups += headsUps.prefix(3).map { "\(time) heads-up \($0.name)" }
        }
        shown = shown.filter { $0.value > start.uptime }
        return popups
    }

    /// Only the GETs that were shown, and the day's count, outlive the daemon.
    mutating func restart(atUptime uptime: Int) {
        config = nil
        complaint = nil
        sleeps = []
        missed = []
        unseen = [:]
        shown = shown.filter { $0.key.hasPrefix("get") }
        restartUptime = uptime
    }

    private func day(of time: Int) -> Int { (time + utcOffset(time)) / 86400 }

    private mutating func tellOfUnseen(at time: Int) {
        missed.formUnion(unseen.filter { $0.value <= time }.keys)
        unseen = [:]
    }

    /// Returns the GETs that have not been shown yet, the rarest first, and remembers them.
    private mutating func show(_ sights: [Sight], as role: String, atMost room: Int = .max, uptime: Int)
        -> [Sight]
    {
        let new = sights.filter { !wasShown(role, $0, uptime) }.sorted(by: <).prefix(room)
        for sight in new {
            shown["\(role) \(sight.name)"] = uptime + sight.expiry - sight.time + 86400
        }
        return Array(new)
    }

    private func wasShown(_ role: String, _ sight: Sight, _ uptime: Int) -> Bool {
        shown["\(role) \(sight.name)", default: .min] > uptime
    }

    private func isQuiet(_ time: Int) -> Bool {
        let minute = (time + utcOffset(time)) % 86400 / 60
        let weekday = ((time + utcOffset(time)) / 86400 + 3) % 7
        return (config?.notify.quietHours ?? []).contains { hours in
            let began = hours.days.contains(weekday) && hours.start <= minute
            return hours.start < hours.end
                ? began && minute < hours.end
                : began || hours.days.contains((weekday + 6) % 7) && minute < hours.end
        }
    }

    private func eligible(in times: Range<Int>, evenIfBeaten: Bool = false) -> [Sight] {
        guard let config, let accounts else { return [] }
        let kinds = config.enabledKinds
        let all = accounts.filter { !config.notify.mute.contains($0.issuer) }.flatMap { account in
            codes(account, times.lowerBound - 90_000..<times.upperBound + 90_000).compactMap { time, code in
                kinds.filter { $0.contains(code) }.map(\.count).min().map {
                    Sight(
                        time: time, expiry: time + account.credential.period, account: account.id, rarity: $0,
                        code: code)
                }
            }
        }.filter { !isQuiet($0.time) }
        guard config.notify.dailyBest ?? 0 > 0, !evenIfBeaten else {
            return all.filter { times.contains($0.time) }
        }
        func novelty(_ sight: Sight) -> Int {
            let owned = catches.filter { day(of: $0.time) < day(of: sight.time) }.map(\.code)
            let kind = kinds.first { $0.contains(sight.code) }
            return owned.contains(sight.code) ? 2 : owned.contains { kind?.contains($0) == true } ? 1 : 0
        }
        return all.filter { sight in
            times.contains(sight.time)
                && !all.contains { rival in
                    abs(rival.time - sight.time) <= 1800
                        && (novelty(rival) == novelty(sight)
                            ? rival < sight : novelty(rival) < novelty(sight))
                }
        }
    }
}
