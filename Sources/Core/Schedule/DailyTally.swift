/// The GETs that have popped up under `daily-best`, by local day. It outlasts a login, and holds no times.
package struct DailyTally: Equatable, Sendable {
    private struct Entry: Equatable {
        let day: Int
        let mark: UInt64

        var line: String { "\(day) \(String(mark, radix: 16))\n" }
    }

    /// The number of days kept, so that a clock that is wrong for a while does not erase the real today.
    private static let daysKept = 7

    /// The counted GETs, in the order in which they were shown.
    private var entries: [Entry] = []

    /// Reads a saved tally. A damaged line is skipped, which costs at most one extra popup.
    package init(text: String = "") {
        for line in text.split(separator: "\n") {
            let fields = line.split(separator: " ")
            guard fields.count == 2, let day = Int(fields[0]), let mark = UInt64(fields[1], radix: 16) else {
                continue
            }
            entries.append(Entry(day: day, mark: mark))
        }
    }

    var text: String { entries.map(\.line).joined() }

    package func count(on day: Int) -> Int { entries.count { $0.day == day } }

    /// Counts a GET, and returns the line to add to the file.
    mutating func spend(_ mark: UInt64, on day: Int) -> String {
        let entry = Entry(day: day, mark: mark)
        guard !entries.contains(entry) else { return "" }
        entries.append(entry)
        return entry.line
    }

    /// Takes back a GET that the server refused, and returns whether `text` has changed.
    mutating func refund(_ mark: UInt64) -> Bool {
        guard let index = entries.lastIndex(where: { $0.mark == mark }) else { return false }
        entries.remove(at: index)
        return true
    }

    /// Forgets the oldest day if there are too many, and returns whether `text` has changed.
    mutating func tidy() -> Bool {
        guard Set(entries.map(\.day)).count > Self.daysKept, let oldest = entries.first?.day else {
            return false
        }
        entries.removeAll { $0.day == oldest }
        return true
    }
}
