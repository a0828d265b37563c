import Glibc

extension LocalCalendar {
    /// Reads `@` and Unix seconds, ISO 8601, or a local date with an optional time.
    package func time(from typed: String) -> Int? {
        let text = typed.trimmed.uppercased()
        let time = text.hasPrefix("@") ? Int(text.dropFirst()) : read(date: text[...])
        return time.flatMap { Limits.times.contains($0) ? $0 : nil }
    }

    private func read(date text: Substring) -> Int? {
        var rest = text
        func skip(_ separators: Character...) -> Bool {
            guard let next = rest.first, separators.contains(next) else { return false }
            rest.removeFirst()
            return true
        }
        /// Reads one field. The separator before it is optional, as in ISO 8601.
        func number(after separator: Character? = nil, digits: Int = 2, in range: ClosedRange<Int32>)
            -> Int32?
        {
            if let separator { _ = skip(separator) }
            let run = rest.prefix(digits).prefix(while: \.isNumber)
            rest = rest.dropFirst(run.count)
            return Int32(run).flatMap { range.contains($0) ? $0 : nil }
        }
        var hasMore: Bool { rest.first == ":" || rest.first?.isNumber == true }

        var fields = tm()
        guard let year = number(digits: 4, in: 1969...9999), let month = number(after: "-", in: 1...12),
            let day = number(after: "-", in: 1...31)
        else { return nil }
        fields.tm_year = year - 1900
        fields.tm_mon = month - 1
        fields.tm_mday = day
        if skip("T", " ") {
            guard let hour = number(in: 0...23), let minute = hasMore ? number(after: ":", in: 0...59) : 0,
                let second = hasMore ? number(after: ":", in: 0...59) : 0
            else { return nil }
            fields.tm_hour = hour
            fields.tm_min = minute
            fields.tm_sec = second
            if skip(".", ",") { rest = rest.drop(while: \.isNumber) }
        }
        let reading = timegm(&fields)
        // timegm turns 30 February into a day in March.
        guard fields.tm_mday == day else { return nil }
        _ = skip(" ")
        if rest.isEmpty { return time(atWallClock: reading) }
        if rest == "Z" || rest == "UTC" { return reading }
        let sign = rest.first == "-" ? -1 : 1
        guard skip("+", "-"), let hours = number(in: 0...23),
            let minutes = hasMore ? number(after: ":", in: 0...59) : 0,
            rest.isEmpty
        else { return nil }
        return reading - sign * Int(hours * 3600 + minutes * 60)
    }
}
