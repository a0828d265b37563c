import Support

/// A part of each local day, which may span midnight.
package struct QuietHours: Equatable, Sendable, CustomStringConvertible {
    static let minutesPerDay = 1440

    /// Minutes after midnight. The start is quiet and the end is not.
    package let start: Int
    package let end: Int

    /// Reads "23:00-07:00", also with spaces, another dash or "23-7". The two times must differ.
    package init?(_ text: String) {
        let ends = text.split(omittingEmptySubsequences: false) {
            $0.unicodeScalars.allSatisfy(\.properties.isDash)
        }
        guard ends.count == 2, let start = Self.minute(ends[0]), let end = Self.minute(ends[1]), start != end
        else { return nil }
        self.start = start
        self.end = end
    }

    package var minutes: Int { sinceStart(end) }

    package func contains(secondOfDay: Int) -> Bool { sinceStart(secondOfDay / 60) < minutes }

    package var description: String {
        [start, end].map { "\(($0 / 60).padded(to: 2)):\(($0 % 60).padded(to: 2))" }.joined(separator: "-")
    }

    private func sinceStart(_ minute: Int) -> Int {
        (minute - start + Self.minutesPerDay) % Self.minutesPerDay
    }

    private static func minute(_ text: Substring) -> Int? {
        let parts = text.trimmed.split(omittingEmptySubsequences: false) { $0 == ":" || $0 == "." }.map {
            UInt8($0)
        }
        guard parts.count <= 2, let hour = parts[0], let minute = parts.count == 2 ? parts[1] : 0,
            minute < 60,
            hour < 24 || (hour, minute) == (24, 0)
        else { return nil }
        return Int(hour) % 24 * 60 + Int(minute)
    }
}
