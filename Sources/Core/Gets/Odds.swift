import OTP
import Support

extension [Account] {
    /// How many codes that could be GETs these accounts show in a second.
    package var codesPerSecond: Double {
        reduce(0) { $0 + ($1.credential.canHaveGets ? 1 / Double($1.credential.period) : 0) }
    }

    /// How many GETs a day to expect when `codes` of the million count.
    package func getsPerDay(codes: Int) -> Double {
        codesPerSecond * Double(LocalCalendar.secondsPerDay) * Double(codes) / Double(Kind.allCodes)
    }

    /// The mean seconds between two such GETs, unless there will never be one.
    package func meanWait(codes: Int) -> Double? {
        let perDay = getsPerDay(codes: codes)
        return perDay > 0 ? Double(LocalCalendar.secondsPerDay) / perDay : nil
    }
}
