import Names
import Support

extension Array where Element: Findable {
    /// How many codes that could be GETs these accounts show in a second.
    package var codesPerSecond: Double { periods.reduce(0) { $0 + Double($1.accounts) / Double($1.seconds) } }

    /// How many GETs of these kinds to expect in a day, among `everyAccount` if these are only some.
    package func getsPerDay(of kinds: [Kind], among everyAccount: [Element]? = nil) -> Double {
        var chancesPerSecond =
            codesPerSecond * Double(kinds.count == 1 ? kinds[0].codes.count : GetTable(kinds).count)
        for kind in kinds {
            switch kind.coincidence {
            case nil: break
            case .echo, .today: chancesPerSecond += codesPerSecond * Double(kind.count)
            case .clock:
                // Each second that a code is valid gives it one chance, until it has seen them all.
                chancesPerSecond += periods.reduce(0) {
                    $0 + Double($1.accounts) * Swift.min(1, Self.day / Double($1.seconds))
                }
            case .twins:
                let all = everyAccount ?? self
                if codesPerSecond > 0 {
                    chancesPerSecond += all.meetingsPerSecond * codesPerSecond / all.codesPerSecond
                }
            }
        }
        return chancesPerSecond * Self.day / Double(Kind.allCodes)
    }

    /// The mean seconds between two GETs of a kind, unless there will never be one.
    package func meanWait(for kind: Kind) -> Double? {
        let perDay = getsPerDay(of: [kind])
        return perDay > 0 ? Self.day / perDay : nil
    }

    /// The real chance that one of these accounts' codes is of a kind: "1 in 5,263".
    package func chance(of kind: Kind) -> Message {
        let perDay = kind.coincidence == nil ? 0 : getsPerDay(of: [kind])
        let oneIn =
            perDay > 0 ? codesPerSecond * Self.day / perDay : Double(Kind.allCodes) / Double(kind.count)
        return Message("1 in {number}", ["number": Message.Value.rough(oneIn)])
    }

    private static var day: Double { Double(LocalCalendar.secondsPerDay) }

    /// How many accounts that can have GETs have each period.
    ///
    /// The order is fixed because a sum's rounding depends on it, and equally rare kinds must always tie.
    private var periods: [(seconds: Int, accounts: Int)] {
        Dictionary(lazy.map(\.info).filter(\.canHaveGets).map { ($0.period, 1) }, uniquingKeysWith: +)
            .sorted { $0.key < $1.key }.map { (seconds: $0.key, accounts: $0.value) }
    }

    /// How often two accounts' codes meet for the first time, which is whenever either of them changes.
    private var meetingsPerSecond: Double {
        var total = 0.0
        let periods = periods
        for (period, count) in periods {
            for (otherPeriod, otherCount) in periods {
                let pairs = Double(count * (period == otherPeriod ? count - 1 : otherCount)) / 2
                let bothChange =
                    Double(greatestCommonDivisor(period, otherPeriod)) / Double(period * otherPeriod)
                total += pairs * (1 / Double(period) + 1 / Double(otherPeriod) - bothChange)
            }
        }
        return total
    }
}

private func greatestCommonDivisor(_ first: Int, _ second: Int) -> Int {
    second == 0 ? first : greatestCommonDivisor(second, first % second)
}
