import OTP
import Support

/// What to look for: every GET that begins in `times`, and those already live when it starts.
package struct SearchRequest: Sendable {
    /// How far a search without an end looks: a hundred years.
    package static let reach: Int = 36525 * LocalCalendar.secondsPerDay

    package let accounts: [Account]
    package let table: GetTable
    package let times: Range<Int>

    package init(accounts: [Account], table: GetTable, times: Range<Int>) {
        self.accounts = accounts.filter(\.credential.canHaveGets)
        self.table = table
        self.times = max(times.lowerBound, 0)..<max(times.upperBound, 0)
    }

    package init(accounts: [Account], table: GetTable, from start: Int) {
        self.init(accounts: accounts, table: table, times: start..<start + Self.reach)
    }
}

/// The next results of a search.
package struct Batch: Equatable, Sendable {
    /// In time order.
    package let gets: [Get]
    /// Every GET that begins before this time has now been reported.
    package let searchedUntil: Int

    package init(gets: [Get], searchedUntil: Int) {
        self.gets = gets
        self.searchedUntil = searchedUntil
    }
}
