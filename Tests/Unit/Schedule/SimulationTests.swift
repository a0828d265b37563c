import Access
import Accounts
import Config
import Context
import Gets
import Import
import Platform
import Schedule
import Support
import TestSupport
import Testing

/// `make soak` raises this to 1,000.
private let years = environment("CHECKEM_SIMULATED_YEARS").flatMap(Int.init) ?? 2

@Test(
    "Through years of faults and edits, every popup is the one that a naive model expects",
    arguments: 0..<years)
func simulatedYear(seed: Int) throws {
    var simulation = try Simulation(seed: seed)
    while simulation.rig.now.uptime < 365 * 86400 { try simulation.step() }
    #expect(simulation.compared > 100)
}

private let inventedChoices = ["314159", "555555", "000007", "255555", "121212", "135531", "711117"]

/// Draws a few GETs a day for each account, and now and then one for all accounts at once, or at midnight.
private func inventedCodes(of account: Account, in times: Range<Int>) -> [(time: Int, code: String)] {
    let period = account.credential.period
    return (times.lowerBound / 86400...times.upperBound / 86400).flatMap { day in
        var own = SeededRandom(seed: day ^ Int(truncatingIfNeeded: account.credential.fingerprint))
        var shared = SeededRandom(seed: day)
        var seconds = (0..<own.int(0...3)).map { _ in own.int(0...86399) / period * period }
        // Rivals on either side of the half hour.
        if shared.chance(oneIn: 2) {
            seconds.append((43_200 + own.int(0...3) * 900 + own.int(0...1) * 30) / period * period)
        }
        if shared.chance(oneIn: 3) { seconds.append(shared.int(0...23) * 3600) }
        return Set(seconds).sorted().map { (day * 86400 + $0, own.pick(inventedChoices)) }
    }.filter { times.contains($0.0) }
}

private struct Simulation {
    private static let zones: [@Sendable (Int) -> Int] = [
        { _ in 0 }, { _ in 19800 }, { _ in -36000 }, { ($0 - 3600) / 86400 % 20 < 10 ? 3600 : 7200 },
    ]

    private(set) var rig: Rig
    private(set) var compared = 0
    private var model: NaiveModel
    private var random: SeededRandom
    private let everyAccount: [Account]
    private var file: Config? = Config()
    private var cause: String?
    private var clockError = 0

    init(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        everyAccount = try [30, 30, 30, 60, 15, 3600].enumerated().map {
            try random.account("issuer-\($0)", period: $1)
        }
        rig = Rig(
            time: random.int(1_700_000_000...4_000_000_000), capacity: random.pick([48, Limits.horizonGets]),
            codes: inventedCodes)
        model = NaiveModel(codes: inventedCodes, utcOffset: Self.zones[0])
        self.random = random
        readConfig()
        setKeyring(everyAccount)
    }

    /// Lets some time pass, compares, and then makes something happen.
    mutating func step() throws {
        let start = rig.now
        // Often to just around the next deadline, where the mistakes would be.
        let aimed = rig.alarm.map { max(start.time, $0 + random.int(-2...20)) } ?? start.time
        let end =
            random.chance(oneIn: 2) ? aimed : start.time + random.int(0...random.pick([40, 3600, 3 * 86400]))
        try run(until: end)
        try disturb()
    }

    private mutating func run(until end: Int) throws {
        let start = rig.now
        rig.run(until: end)
        let expected = model.popups(from: start, through: end)
        try #require(rig.shown.map(Self.describe).sorted() == expected.sorted(), "from \(start) to \(end)")
        try #require(rig.onScreen.values.allSatisfy { $0.expiry ?? .max > end })
        try #require(
            model.audience != .locked
                || rig.onScreen.values.allSatisfy {
                    !($0.title.text + $0.body.map(\.text).joined()).contains(where: \.isNumber)
                })
        try #require(model.audience != .shared || rig.onScreen.isEmpty)
        compared += expected.count
        rig.shown = []
    }

    private mutating func disturb() throws {
        switch random.int(0...19) {
        case 0: setKeyring(nil)
        case 1, 2, 3: setKeyring(everyAccount.filter { _ in !random.chance(oneIn: 5) })
        case 4, 5:
            file = random.chance(oneIn: 4) ? nil : try randomConfig()
            readConfig()
        case 6: setServer(rig.server == .listening ? random.pick([.absent, .frozen]) : .absent)
        case 7, 8, 9: setServer(.listening)
        case 10:
            let start = rig.now.time
            let seconds = random.int(5...random.pick([60, 8 * 3600, 12 * 86400]))
            rig.send(.woke)
            rig.sleep(seconds)
            model.sleeps.append(start + 1..<start + seconds)
        case 11:
            let error =
                clockError != 0
                ? 0 : random.pick([random.int(-7200...7200), random.int(-20...20) * 31_557_600])
            rig.setClock(to: rig.now.time - clockError + error)
            clockError = error
            model.sleeps = model.sleeps.map { $0.clamped(to: rig.now.time - 366 * 86400..<rig.now.time) }
        case 12:
            model.utcOffset = random.pick(Self.zones)
            rig.send(.timeZoneChanged(LocalCalendar(utcOffset: model.utcOffset)))
        case 13:
            rig.restart(calendar: LocalCalendar(utcOffset: model.utcOffset))
            model.restart(atUptime: rig.now.uptime)
            rig.send(.collectionRead(CaughtCodes(model.catches)))
            cause = nil
            rig.send(.audienceChanged(model.audience))
            readConfig()
            setKeyring(model.accounts)
        case 14:
            // Dismiss the popups that would come back after a share, which have a test of their own.
            rig.dismiss { $0.expiry == nil }
            model.audience = model.audience == .present ? random.pick(Audience.allCases) : .present
            rig.send(.audienceChanged(model.audience))
        case 17:
            // The last few are enough to decide which codes the collection lacks.
            let entry = Catch(
                time: rig.now.time, code: random.pick(inventedChoices), kind: "", issuer: "", name: "",
                account: nil)
            model.catches = model.catches.suffix(2) + [entry]
            rig.send(.collectionRead(CaughtCodes(model.catches)))
        case 18: try pauseForAWhile()
        case 15: try failServerForAWhile()
        case 16: try failKeyringForAWhile()
        default: rig.refusals = 1
        }
    }

    private mutating func pauseForAWhile() throws {
        try run(until: rig.now.time)
        let end = max(rig.now.time + 1, (rig.alarm ?? 0) + random.int(-20...40))
        model.isPaused = true
        rig.send(.pauseChanged(until: end))
        try run(until: end - 1)
        model.isPaused = false
        rig.run(until: end)
    }

    /// Lets the server recover without a signal. Only a retry can notice, and one must come within a minute.
    private mutating func failServerForAWhile() throws {
        guard rig.server == .listening else { return }
        try run(until: rig.now.time)
        setServer(random.pick([.failing, .droppingCalls]))
        try run(until: max(rig.now.time, rig.alarm ?? 0) + random.int(0...20))
        var ahead = rig
        while ahead.probes == rig.probes && ahead.now.time < rig.now.time + 60 {
            ahead.run(until: ahead.now.time + 1)
        }
        try run(until: ahead.now.time - 1)
        setServer(.listening)
        rig.run(until: ahead.now.time)
    }

    /// Closes the keyring for a while, and reopens it on the daemon's own schedule of retries.
    private mutating func failKeyringForAWhile() throws {
        let recovery = rig.now.time + random.int(1...600)
        var schedule = ReadSchedule()
        try run(until: rig.now.time)
        var effect = schedule.handle(.changed)
        while effect == .read && rig.now.time < recovery {
            setKeyring(nil)
            guard case .retry(let milliseconds) = schedule.handle(.readEnded(hasFailed: true)) else {
                throw TestFailure("the shell has given up")
            }
            try run(until: rig.now.time + (milliseconds + 999) / 1000)
            effect = schedule.handle(.retryDue)
        }
        try #require(effect == .read && rig.now.time - recovery <= 30)
        setKeyring(everyAccount)
    }

    private mutating func randomConfig() throws -> Config {
        try Config(
            toml: """
                gets = { rare = \(!random.chance(oneIn: 5)), common = \(random.chance(oneIn: 2)), sexts = \(!random.chance(oneIn: 4)) }
                horizon.days = \(random.int(2...9))
                [notify]
                heads-up = "\(random.pick(["off", "30s", "5m"]))"
                heads-up-from = "\(random.pick(Tier.allCases).rawValue)"
                daily-best = \(random.pick([0, 0, 1, 3]))
                quiet-hours = \(random.pick(["'off'", "'23:00-07:00'", "['01:30-14:00', 'fri-mon 20-3']"]))
                mute = ["issuer-\(random.int(0...9))"]
                """)
    }

    private mutating func readConfig() {
        if let file {
            model.config = file
            model.complaint = nil
            cause = nil
            rig.send(.configLoaded(file))
            rig.send(.statusWithdrawn(.config))
        } else {
            let mistake = random.pick(["a typo", "a slip"])
            if mistake != cause {
                model.complaint = mistake
                cause = mistake
                rig.send(
                    .statusPosted(StatusPopup(.config, title: Message("{text}", ["text": mistake]), body: []))
                )
            }
        }
    }

    private mutating func setKeyring(_ accounts: [Account]?) {
        model.accounts = accounts
        rig.send(accounts.map(Planner.Event.keyringRead) ?? .keyringClosed)
    }

    private mutating func setServer(_ state: Rig.Server) {
        model.isServerListening = state == .listening
        rig.setServer(state)
    }

    private static func describe(time: Int, popup: Popup) -> String {
        switch popup.announcement {
        case .get(let get): "\(time) get \(get.accountID) \(get.time)"
        case .headsUp(let get): "\(time) heads-up \(get.accountID) \(get.time)"
        case .more(let count, _): "\(time) more \(count)"
        case .away(let missed): "\(time) away \(missed.count)"
        case .status: "\(time) config \(popup.title.text)"
        case .lockedGet: "\(time) lockedGet"
        }
    }
}
