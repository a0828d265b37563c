import Accounts
import Support

/// What to look for: every GET that begins in `times`, and those already live when it starts.
package struct SearchRequest: Sendable {
    /// How far a search without an end looks: a hundred years.
    package static let reach: Int = 36525 * LocalCalendar.secondsPerDay

    package let judge: GetJudge
    /// The accounts whose GETs are wanted. The judge's other accounts can still be their twins.
    package let accounts: [Account]
    package let times: Range<Int>

    package init(_ judge: GetJudge, of accounts: [Account]? = nil, times: Range<Int>) {
        self.judge = judge
        self.accounts = accounts?.filter(\.credential.canHaveGets) ?? judge.accounts
        self.times = max(times.lowerBound, 0)..<max(times.upperBound, 0)
    }

    package init(_ judge: GetJudge, of accounts: [Account]? = nil, from start: Int) {
        self.init(judge, of: accounts, times: start..<start + Self.reach)
    }

    package var table: GetTable { judge.table }
}

/// The next results of a search.
package struct Batch: Equatable, Sendable {
    /// The GETs found, in time order.
    package let gets: [Get]
    /// Every GET that begins before this time has now been reported.
    package let searchedUntil: Int

    package init(gets: [Get], searchedUntil: Int) {
        self.gets = gets
        self.searchedUntil = searchedUntil
    }
}
