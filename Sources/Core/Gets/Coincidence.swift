import Support

/// What makes a GET of the type `moments`, which depends on more than its digits.
package enum Coincidence: CaseIterable, Sendable {
    /// The same as the account's code one period earlier.
    case echo
    /// The same as the live code of an account with another key.
    case twins
    /// The local date at the code's start.
    case today
    /// The local time of a second during which the code is valid.
    case clock

    /// A day as YYMMDD, DDMMYY and MMDDYY.
    package static func codes(ofDay number: Int) -> [Int32] {
        let (year, month, day) = LocalCalendar.date(ofDay: number)
        func code(_ first: Int, _ second: Int, _ third: Int) -> Int32 {
            Int32(first * 10_000 + second * 100 + third)
        }
        return [code(year % 100, month, day), code(day, month, year % 100), code(month, day, year % 100)]
    }

    /// Reads a code as HHMMSS.
    static func secondOfDay(_ code: Int32) -> Int? {
        let hour = Int(code / 10_000)
        let minute = Int(code / 100 % 100)
        let second = Int(code % 100)
        return hour < 24 && minute < 60 && second < 60 ? hour * 3600 + minute * 60 + second : nil
    }
}
