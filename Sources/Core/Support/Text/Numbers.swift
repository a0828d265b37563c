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
    package var rough: String {
        guard self < 9.95 else { return Int(Swift.min(self, 1e15).rounded()).grouped }
        let tenths = Int((self * 10).rounded())
        return tenths % 10 == 0 ? "\(tenths / 10)" : "\(tenths / 10).\(tenths % 10)"
    }
}

extension Message {
    /// A length of time in whole units that a person would choose: "45 seconds", "90 minutes", "2 years".
    package static func duration(seconds: Double) -> Message {
        func suits(_ unit: Double) -> Bool { seconds >= 2 * unit || seconds == unit }
        func count(_ unit: Double) -> Int { Int(min(seconds / unit, 1e15).rounded()) }
        let year = 31_557_600.0
        let day = 86400.0
        if suits(year) { return Message("{count} year", plural: "{count} years", ["count": count(year)]) }
        if suits(day) { return Message("{count} day", plural: "{count} days", ["count": count(day)]) }
        if suits(3600) { return Message("{count} hour", plural: "{count} hours", ["count": count(3600)]) }
        if suits(60) { return Message("{count} minute", plural: "{count} minutes", ["count": count(60)]) }
        return Message("{count} second", plural: "{count} seconds", ["count": count(1)])
    }
}

extension Sequence<UInt8> {
    /// The first eight bytes, big-endian.
    package var leadingWord: UInt64 { prefix(8).reduce(0) { $0 << 8 | UInt64($1) } }

    /// Two lower-case hexadecimal digits for each byte.
    package var hex: String { map { $0.padded(to: 2, radix: 16) }.joined() }
}
