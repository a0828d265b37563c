import Accounts
import Crypto
import Foundation
import GetSearch
import Gets
import Support
import TestSupport
import Testing

private let moments = GetTable(Catalogue().kinds.filter { $0.family == .moments })

/// An instant around which a zone's clocks do something, and the zone.
private let occasions: [(zone: String, time: Int)] = [
    ("UTC", 1_798_761_600),  // New Year 2027
    ("Europe/Berlin", 1_806_195_600),  // 02:00 becomes 03:00
    ("Europe/Berlin", 1_824_944_400),  // 03:00 becomes 02:00
    ("America/Santiago", 1_820_116_800),  // Midnight is skipped
    ("Asia/Kathmandu", 1_798_740_900),  // A midnight that is no multiple of most periods
]

/// The rules of docs/gets.md, applied to every code and every second, with Foundation's calendar.
private struct NaiveMoments {
    let accounts: [Account]
    var calendar = Calendar(identifier: .gregorian)

    func code(_ account: Account, at time: Int) throws -> String {
        String(try account.code(at: time).suffix(6))
    }

    func stamp(_ time: Int, _ fields: Calendar.Component...) -> String {
        fields.map {
            (calendar.component($0, from: Date(timeIntervalSince1970: Double(time))) % 100).padded(to: 2)
        }.joined()
    }

    func moment(of place: Int, from start: Int) throws -> String? {
        let account = accounts[place]
        let own = try code(account, at: start)
        if try own == code(account, at: start - account.credential.period) { return "echo" }
        for (otherPlace, other) in accounts.enumerated() where other.credential.key != account.credential.key
        {
            let beganEarlier = start % other.credential.period != 0
            if try code(other, at: start) == own, beganEarlier || place < otherPlace { return "twins" }
        }
        let dates = [
            stamp(start, .year, .month, .day), stamp(start, .day, .month, .year),
            stamp(start, .month, .day, .year),
        ]
        if dates.contains(own) { return "today" }
        return (start..<start + account.credential.period).contains {
            stamp($0, .hour, .minute, .second) == own
        } ? "clock" : nil
    }

    func gets(in times: Range<Int>) throws -> [String] {
        try accounts.indices.flatMap { place in
            let period = accounts[place].credential.period
            return try stride(from: times.lowerBound / period * period, to: times.upperBound, by: period)
                .compactMap { start in
                    try moment(of: place, from: start).map { "\(start) \(accounts[place].id) \($0)" }
                }
        }.sorted()
    }
}

private func account(_ id: String, key: Secret, period: Int) throws -> Account {
    var account = Account(credential: try Credential(key: key, period: period), issuer: id)
    account.id = id
    return account
}

private func search(_ judge: GetJudge, of accounts: [Account]? = nil, times: Range<Int>) throws -> [String] {
    var found: [String] = []
    try WorkerPool.foreground(workers: 2, kernel: .fastest).run(
        SearchRequest(judge, of: accounts, times: times)
    ) { batch in
        found += batch.gets.map { "\($0.time) \($0.account.id) \($0.kind.name)" }
        return true
    }
    return found.sorted()
}

/// A key that Tests/PlantedKeys/make.py found for an occasion, since a moment is too rare to meet by chance.
private struct Planted: Decodable {
    let key: String
    let period: Int
}

@Test("The search and the judge find the moments that a naive reference finds", arguments: occasions.indices)
func momentsAgainstReference(index: Int) throws {
    let (name, time) = occasions[index]
    let planted = try JSONDecoder().decode(
        [[Planted]].self, from: Data(readFile(Checkout.root + "/Tests/PlantedKeys/keys.json").utf8))
    let accounts = try planted[index].enumerated().map {
        try account("\($0)", key: Secret(base32: $1.key.utf8), period: $1.period)
    }
    // Under the other zones, the same keys must give other dates and times.
    for zoneName in [name, "Pacific/Kiritimati"] {
        let zone = try #require(TimeZone(identifier: zoneName))
        var naive = NaiveMoments(accounts: accounts)
        naive.calendar.timeZone = zone
        let calendar = LocalCalendar { zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double($0))) }
        let judge = GetJudge(table: moments, accounts: accounts, calendar: calendar)
        for times in [time - 200..<time + 200, time + 5..<time + 6] {
            let expected = try naive.gets(in: times)
            #expect(try search(judge, times: times) == expected, "\(zoneName)")
            #expect(
                try search(judge, of: [accounts[1]], times: times) == expected.filter { $0.contains(" 1 ") })
        }
        let live = try judge.liveGets(at: time + 5).map { "\($0.time) \($0.account.id) \($0.kind.name)" }
        #expect(try live.sorted() == naive.gets(in: time + 5..<time + 6))
        let kinds = Set(try naive.gets(in: time - 200..<time + 200).map { $0.drop { !$0.isLetter } })
        #expect(zoneName != name || kinds == ["echo", "twins", "today", "clock"])
    }
}

@Test("Twins among many accounts of mixed periods are all found, across slices")
func manyTwins() throws {
    var random = SeededRandom(seed: 14)
    let accounts = try (0..<150).map {
        try account("\($0)", key: Secret(random.bytes(20)), period: [30, 30, 45, 60, 7][$0 % 5])
    }
    let times = 1_800_000_000..<1_800_060_000
    var windows: [UInt32: [(place: Int, times: Range<Int>)]] = [:]
    for (place, account) in accounts.enumerated() {
        let period = account.credential.period
        let hmac = try HMAC(.sha1, key: account.credential.key)
        for step in (times.lowerBound - 60) / period...(times.upperBound - 1) / period {
            windows[hmac.truncated(counter: UInt64(step)) % 1_000_000, default: []].append(
                (place, step * period..<(step + 1) * period))
        }
    }
    let expected = windows.values.filter { $0.count > 1 }.flatMap { same in
        same.filter { own in
            own.times.overlaps(times)
                && same.contains { other in
                    other.times.contains(own.times.lowerBound)
                        && (other.times.lowerBound < own.times.lowerBound || own.place < other.place)
                }
        }.map { "\($0.times.lowerBound) \($0.place) twins" }
    }
    let judge = GetJudge(
        table: GetTable(try Catalogue().kinds(named: "twins")), accounts: accounts, calendar: .system())
    #expect(expected.count > 5)
    #expect(try search(judge, times: times) == expected.sorted())
}
