import Support

/// Lengths of time as the config spells them: "90s", "5m", "1h 30min".
package enum Span {
    private static let units: [(seconds: Int, names: [String])] = [
        (86400, ["d", "day", "days"]),
        (3600, ["h", "hr", "hrs", "hour", "hours"]),
        (60, ["m", "min", "mins", "minute", "minutes"]),
        (1, ["s", "sec", "secs", "second", "seconds"]),
    ]

    package static func seconds(in text: String) -> Int? {
        var rest = text.lowercased().filter { !$0.isWhitespace }[...]
        if rest == "off" || rest == "0" { return 0 }
        var total = 0
        repeat {
            let digits = rest.prefix(while: \.isNumber)
            let name = rest.dropFirst(digits.count).prefix(while: \.isLetter)
            guard let amount = UInt32(digits),
                let unit = units.first(where: { $0.names.contains(String(name)) })
            else { return nil }
            total += Int(amount) * unit.seconds
            guard Limits.times.contains(total) else { return nil }
            rest = rest.dropFirst(digits.count + name.count)
        } while !rest.isEmpty
        return total
    }

    package static func text(seconds: Int) -> String {
        guard seconds > 0, let unit = units.first(where: { seconds % $0.seconds == 0 }) else { return "off" }
        return "\(seconds / unit.seconds)\(unit.names[0])"
    }
}
