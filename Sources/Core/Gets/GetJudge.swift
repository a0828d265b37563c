import Accounts
import Support

/// Decides whether an account's code is a GET. Moments also depend on the calendar and the other accounts.
package struct GetJudge: Sendable {
    /// The size of the `liveCodes` cache, which is enough for the different periods that one user has.
    private static let mostRememberedInstants = 16

    package let table: GetTable
    /// The accounts that can have GETs, in list order, whether they are muted or not.
    package let accounts: [Account]
    package let calendar: LocalCalendar
    /// A cache, by time and then by code, of the indices of the accounts that show that code.
    private var liveCodes: [Int: [Int32: [Int]]] = [:]

    package init(table: GetTable, accounts: [Account], calendar: LocalCalendar) {
        self.table = table
        self.accounts = accounts.filter(\.credential.canHaveGets)
        self.calendar = calendar
    }

    /// The account's code at `time`, if that is a GET.
    package func get(of account: Account, at time: Int) throws(Failure) -> Get? {
        try gets(of: [account], at: time).first
    }

    /// Every GET that is live at `time`, in list order.
    package func liveGets(at time: Int) throws(Failure) -> [Get] { try gets(of: accounts, at: time) }

    /// The kind of each GET that is live at `time`, by the id of its account.
    package func liveKinds(at time: Int) throws(Failure) -> [String: Kind] {
        Dictionary(try liveGets(at: time).map { ($0.account.id, $0.kind) }) { $1 }
    }

    /// The GET that an already computed code is, if any. Of the moments, only the `suspected` are checked.
    package mutating func get(
        of account: Account, showing code: String, from start: Int, suspected: [Coincidence]
    ) throws(Failure) -> Get? {
        guard let number = Kind.number(of: code) else { return nil }
        let table = table
        let kind = try table.kind(of: code) { coincidence throws(Failure) in
            guard suspected.contains(coincidence) else { return false }
            return try holds(coincidence, for: number, of: account, from: start)
        }
        return kind.map { Get(account: account, time: start, code: code, kind: $0) }
    }

    private func gets(of accounts: [Account], at time: Int) throws(Failure) -> [Get] {
        var judge = self
        var gets: [Get] = []
        for account in accounts where account.credential.canHaveGets {
            let start = account.credential.window(at: time).lowerBound
            let get = try judge.get(
                of: account, showing: account.code(at: time), from: start, suspected: Coincidence.allCases)
            if let get { gets.append(get) }
        }
        return gets
    }

    private mutating func holds(
        _ coincidence: Coincidence, for number: Int32, of account: Account, from start: Int
    ) throws(Failure) -> Bool {
        switch coincidence {
        case .echo:
            guard start > 0 else { return false }
            return try Kind.number(of: account.code(at: start - 1)) == number
        case .twins: return try hasTwin(account, showing: number, from: start)
        case .today: return Coincidence.codes(ofDay: calendar.day(of: start)).contains(number)
        case .clock: return isShownByClocks(number, during: account.credential.window(at: start))
        }
    }

    /// Whether the account has a twins GET. Of a pair, only the later code counts, or else the account listed first.
    private mutating func hasTwin(_ account: Account, showing number: Int32, from start: Int) throws(Failure)
        -> Bool
    {
        let places = try codes(at: start)[number, default: []]
        let ownPlace = places.first { accounts[$0].credential == account.credential } ?? accounts.count
        return places.contains { place in
            let other = accounts[place].credential
            let beganEarlier = other.window(at: start).lowerBound < start
            return other.key != account.credential.key && (beganEarlier || ownPlace < place)
        }
    }

    private mutating func codes(at time: Int) throws(Failure) -> [Int32: [Int]] {
        if let known = liveCodes[time] { return known }
        var places: [Int32: [Int]] = [:]
        for (place, account) in accounts.enumerated() {
            if let number = Kind.number(of: try account.code(at: time)) {
                places[number, default: []].append(place)
            }
        }
        if liveCodes.count == Self.mostRememberedInstants { liveCodes = [:] }
        liveCodes[time] = places
        return places
    }

    private func isShownByClocks(_ number: Int32, during window: Range<Int>) -> Bool {
        guard let wanted = Coincidence.secondOfDay(number) else { return false }
        // Even with an hour that daylight saving skips, this ends within three days.
        var start = window.lowerBound
        while start < window.upperBound {
            let stretch = calendar.stretch(from: start)
            let length = stretch.times.clamped(to: window).count
            if (stretch.firstSecond..<stretch.firstSecond + length).contains(wanted) { return true }
            start += length
        }
        return false
    }
}
