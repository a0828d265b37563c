extension BinaryInteger {
    /// With commas between thousands: "36,910".
    package var grouped: String {
        magnitude < 1000 ? String(self) : "\((self / 1000).grouped),\((magnitude % 1000).padded(to: 3))"
    }

    /// With leading zeros: "007".
    package func padded(to width: Int, radix: Int = 10) -> String {
        let digits = String(self, radix: radix)
        return String(repeating: "0", count: Swift.max(0, width - digits.count)) + digits
    }

    /// With its noun: "1 account", "1,200 accounts".
    package func counted(_ noun: String, plural: String? = nil) -> String {
        "\(grouped) \(gettext(noun, plural: plural ?? noun + "s", count: UInt(clamping: magnitude)))"
    }
}

extension Double {
    /// To one decimal place while that matters: "0.3", "1.5", "2", "1,200".
    package var rough: String {
        guard self < 9.95 else { return Int(Swift.min(self, 1e15).rounded()).grouped }
        let tenths = Int((self * 10).rounded())
        return tenths % 10 == 0 ? "\(tenths / 10)" : "\(tenths / 10).\(tenths % 10)"
    }
}

/// A length of time in whole units that a person would choose: "45 seconds", "90 minutes", "2 years".
package func spoken(seconds: Double) -> String {
    let units: [(name: String, length: Double)] = [
        ("year", 31_557_600), ("day", 86400), ("hour", 3600), ("minute", 60),
    ]
    let unit = units.first { seconds >= 2 * $0.length || seconds == $0.length } ?? ("second", 1)
    return Int(min(seconds / unit.length, 1e15).rounded()).counted(unit.name)
}

extension Sequence<UInt8> {
    /// The first eight bytes, big-endian.
    package var leadingWord: UInt64 { prefix(8).reduce(0) { $0 << 8 | UInt64($1) } }

    /// Two lower-case hexadecimal digits for each byte.
    package var hex: String { map { $0.padded(to: 2, radix: 16) }.joined() }
}
