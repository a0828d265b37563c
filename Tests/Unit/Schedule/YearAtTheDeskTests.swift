import Accounts
import Config
import Gets
import Schedule
import Support
import TestSupport
import Testing

/// A year of 45 accounts' GETs, drawn at the rates that the catalogue gives, for a user who keeps regular hours.
private struct Year {
    struct Sight {
        let time: Int
        let account: String
        let code: String
        let kind: Kind
    }

    /// 45 accounts have 990 pairs, each of which agrees once in a million of a day's 2,880 codes.
    private static let twinsInAMillion = 990.0 / 45

    let config: Config
    let accounts: [Account]
    private(set) var days: [[Sight]] = []
    private var kindsOfCode: [String: [String]] = [:]
    private var daysByAccount: [[String: [Sight]]] = []

    init() throws {
        var random = SeededRandom(seed: 45)
        config = try Config(toml: "notify = { daily-best = 5, heads-up = 'off' }\nhorizon.days = 2")
        accounts = try (0..<45).map { try random.account("issuer-\($0)") }
        let table = GetTable(config.enabledKinds)
        let lucky = Set(table.kinds.flatMap(\.codes)).sorted().map { $0.padded(to: 6) }
        for code in lucky { kindsOfCode[code] = table.kinds.filter { $0.contains(code) }.map(\.name) }
        let codes = lucky + repeatElement(Rig.twinCode, count: Int(Self.twinsInAMillion))
        let getsInADay = 45 * 2880 * codes.count / 1_000_000
        for number in 0..<370 {
            let steps = Set((0..<getsInADay).map { _ in random.int(0...2879) }).sorted()
            days.append(
                try steps.map { step in
                    let code = random.pick(codes)
                    let kind = try #require(table.kind(of: code, being: code == Rig.twinCode ? .twins : nil))
                    return Sight(
                        time: midnight + number * day + 30 * step, account: random.pick(accounts).id,
                        code: code,
                        kind: kind)
                })
        }
        daysByAccount = days.map { Dictionary(grouping: $0, by: \.account) }
    }

    func codes(of account: Account, in times: Range<Int>) -> [(time: Int, code: String)] {
        let numbers = max(0, (times.lowerBound - midnight) / day)...(times.upperBound - midnight) / day
        return daysByAccount[numbers].flatMap { $0[account.id] ?? [] }.filter { times.contains($0.time) }.map
        { ($0.time, $0.code) }
    }

    /// The rule of the manual, applied to each GET by itself.
    func expected(onDay number: Int, during hours: Range<Int>, owning catches: [Catch]) -> [Sight] {
        let codes = Set(catches.map(\.code))
        let kinds = Set(catches.map(\.kind) + codes.flatMap { kindsOfCode[$0] ?? [] })
        func merit(_ sight: Sight) -> (Int, Double, Int) {
            let novelty = !kinds.contains(sight.kind.name) ? 0 : !codes.contains(sight.code) ? 1 : 2
            return (
                novelty, sight.code == Rig.twinCode ? Self.twinsInAMillion : Double(sight.kind.count),
                sight.time
            )
        }
        let best = days[number].filter { sight in
            hours.contains(sight.time)
                && !days[number].contains { abs($0.time - sight.time) <= 1800 && merit($0) < merit(sight) }
        }
        return Array(best.prefix(5))
    }
}

@Test(
    "A year with 45 accounts brings the best GETs of the hours at the desk",
    arguments: [(9..<17, 4.5), (19..<23, 3)])
func yearAtTheDesk(hours: Range<Int>, leastPerDay: Double) throws {
    let year = try Year()
    var random = SeededRandom(seed: 6)
    var rig = Rig(time: midnight, codes: year.codes)
    var catches: [Catch] = []
    var seen: [(day: Int, isTwins: Bool, isNew: Bool)] = []
    rig.send(.audienceChanged(.locked))
    rig.send(.configLoaded(year.config))
    rig.send(.keyringRead(year.accounts))
    for number in 0..<365 {
        let start = midnight + number * day
        let present = start + hours.lowerBound * hour..<start + hours.upperBound * hour
        rig.run(until: present.lowerBound)
        try #require(rig.shown.isEmpty)
        rig.send(.audienceChanged(.present))
        rig.run(until: present.upperBound - 1)
        rig.send(.audienceChanged(.locked))
        let gets = rig.shown.compactMap(\.popup.catchable)
        try #require(
            gets.map(\.time) == year.expected(onDay: number, during: present, owning: catches).map(\.time))
        let owned = Set(catches.map(\.code))
        seen += gets.map { (number, $0.kind.name == "twins", !owned.contains($0.entry.code)) }
        catches += gets.filter { _ in random.int(1...10) <= 6 }.map(\.entry)
        rig.send(.collectionRead(CaughtCodes(catches)))
        rig.dismiss { _ in true }
        rig.shown = []
    }
    let lit = (0...12).map { month in
        Wall(catches.filter { $0.time < midnight + month * 365 * day / 12 }).lit.count
    }
    let gained = zip(lit.dropFirst(), lit).map(-)
    print("Tiles gained in each month, at the desk for the hours \(hours): \(gained)")
    #expect(!gained.contains(0))

    let sixthMonth = seen.filter { (152..<182).contains($0.day) }
    #expect(Double(seen.count) / 365 >= leastPerDay)
    #expect(seen.count(where: \.isTwins) < seen.count / 10)
    #expect(sixthMonth.count(where: \.isNew) > sixthMonth.count / 2)
}
