import Accounts
import Crypto
import Support

// For the demo: tries random keys until one has a GET at a given time.
extension Credential {
    /// A throw-away key whose code at `time` is a GET in `table` by its digits.
    package static func lucky(at time: Int, period: Int, in table: GetTable) throws(Failure) -> Credential {
        guard table.count > 0 else { throw Failure(saying: "no kind of GET is on") }
        return try lucky(at: time, period: period) { code in table.contains(code(0)) }
    }

    /// Throw-away keys, the first of which has this moment at `time`.
    package static func lucky(
        at time: Int, period: Int, for coincidence: Coincidence, in calendar: LocalCalendar
    ) throws(Failure) -> [Credential] {
        switch coincidence {
        case .echo: return [try lucky(at: time, period: period) { code in code(0) == code(1) }]
        case .twins: return try twins(at: time, period: period)
        case .today:
            let dates = Coincidence.codes(ofDay: calendar.day(of: time))
            return [try lucky(at: time, period: period) { code in dates.contains(code(0)) }]
        case .clock:
            let seconds = Set((time..<time + period).map(calendar.secondOfDay))
            return [
                try lucky(at: time, period: period) { code in
                    Coincidence.secondOfDay(code(0)).map(seconds.contains) ?? false
                }
            ]
        }
    }

    /// Finds two keys with the same code. Any two will do, so it takes about 1,250 tries and not a million.
    private static func twins(at time: Int, period: Int) throws(Failure) -> [Credential] {
        var byCode: [String: Credential] = [:]
        while true {
            let candidate = try Credential(key: Secret(randomBytes(20)), period: period)
            let code = try candidate.code(step: candidate.step(at: time))
            if let twin = byCode.updateValue(candidate, forKey: code) { return [candidate, twin] }
        }
    }

    /// Tries keys until `isLucky` accepts one. It gets a function that gives the key's code some periods before `time`.
    private static func lucky(at time: Int, period: Int, isLucky: ((_ periodsBefore: Int) -> Int32) -> Bool)
        throws(Failure) -> Credential
    {
        var bytes = randomBytes(20)
        while true {
            bytes.withUnsafeMutableBytes {
                $0.storeBytes(of: $0.loadUnaligned(as: UInt64.self) &+ 1, as: UInt64.self)
            }
            let key = Secret(bytes)
            let hmac = try HMAC(.sha1, key: key)
            if isLucky({ Int32(hmac.truncated(counter: UInt64(time / period - $0)) % 1_000_000) }) {
                return try Credential(key: key, period: period)
            }
        }
    }
}
