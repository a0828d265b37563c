extension BinaryInteger {
    /// The number with commas between thousands: "36,910".
    package var grouped: String {
        magnitude < 1000 ? String(self) : "\((self / 1000).grouped),\((magnitude % 1000).padded(to: 3))"
    }

    /// The number with leading zeros: "007".
    package func padded(to width: Int, radix: Int = 10) -> String {
        let digits = String(self, radix: radix)
        return String(repeating: "0", count: Swift.max(0, width - digits.count)) + digits
    }

}

extension Double {
    /// The number rounded to one decimal place below ten, and to none above: "0.3", "1.5", "2", "1,200".
    package var rough: String { English().format(rough: self) }
}

extension Message {
    /// A length of time in whole units that a person would choose: "45 seconds", "90 minutes", "2 years".
    package static func duration(seconds: Double) -> Message {
        let (unit, count) = TimeUnit.suiting(seconds)
        let values: Values = ["count": count]
        return switch unit {
        case .year: Message("{count} year", plural: "{count} years", values)
        case .day: Message("{count} day", plural: "{count} days", values)
        case .hour: Message("{count} hour", plural: "{count} hours", values)
        case .minute: Message("{count} minute", plural: "{count} minutes", values)
        case .second: Message("{count} second", plural: "{count} seconds", values)
        }
    }

    /// When something will be: "in 3 days". It is a message of its own, since "in" changes the unit in many languages.
    package static func wait(seconds: Double) -> Message {
        let (unit, count) = TimeUnit.suiting(seconds)
        let values: Values = ["count": count]
        return switch unit {
        case .year: Message("in {count} year", plural: "in {count} years", values)
        case .day: Message("in {count} day", plural: "in {count} days", values)
        case .hour: Message("in {count} hour", plural: "in {count} hours", values)
        case .minute: Message("in {count} minute", plural: "in {count} minutes", values)
        case .second: Message("in {count} second", plural: "in {count} seconds", values)
        }
    }
}

private enum TimeUnit: Double, CaseIterable {
    case year = 31_557_600
    case day = 86400
    case hour = 3600
    case minute = 60
    case second = 1

    static func suiting(_ seconds: Double) -> (unit: TimeUnit, count: Int) {
        let unit = allCases.first { seconds >= 2 * $0.rawValue || seconds == $0.rawValue } ?? .second
        return (unit, Int(min(seconds / unit.rawValue, 1e15).rounded()))
    }
}

extension Sequence<UInt8> {
    /// The first eight bytes, big-endian.
    package var leadingWord: UInt64 { prefix(8).reduce(0) { $0 << 8 | UInt64($1) } }

    /// Two lower-case hexadecimal digits for each byte.
    package var hex: String { map { $0.padded(to: 2, radix: 16) }.joined() }
}
