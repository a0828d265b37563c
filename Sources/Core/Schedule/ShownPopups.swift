import Support

/// What has been shown, so that no reload, restart or clock step shows it again.
///
/// It lists single popups rather than a latest time, and forgets by uptime rather than by the clock, so
/// a clock that was far ahead silences nothing once it is put right.
///
/// Heads-ups are never written down, since the time of that write would tell the time of their GET.
/// So a daemon that follows another counts every heads-up that was due before it as shown.
package struct ShownPopups: Equatable, Sendable {
    private static let leastGrowthBetweenTidyings = 256

    /// The uptime until which each shown popup is remembered, by its GET's mark.
    private var gets: [UInt64: Int] = [:]
    private var headsUps: [UInt64: Int] = [:]
    private var restartUptime: Int?
    private var countAfterTidying = 0

    package init() {}

    /// Reads what an earlier daemon wrote. A damaged line costs at most one repeated popup, so it is passed over.
    package init(text: String, restartingAt now: ClockReading) {
        restartUptime = now.uptime
        for line in text.split(separator: "\n") {
            let fields = line.split(separator: " ")
            guard fields.count == 2, let mark = UInt64(fields[0], radix: 16),
                let keepUntil = Int(fields[1])
            else { continue }
            gets[mark] = keepUntil
        }
    }

    package var text: String { gets.map(Self.line).joined() }

    /// Whether the announcement has been shown. A heads-up counts as shown once its GET has been, or it would
    /// promise a popup that never comes.
    func contains(_ announcement: Announcement, at now: ClockReading) -> Bool {
        switch announcement {
        case .get(let get): gets[get.mark, default: .min] > now.uptime
        case .headsUp(let get):
            headsUps[get.mark, default: .min] > now.uptime || contains(.get(get), at: now)
        case .lockedGet(let get): gets[get.mark, default: .min] > now.uptime
        case .more, .away, .status: false
        }
    }

    /// Whether an earlier daemon may have shown a heads-up that was due at `time`.
    func predatesRestart(_ time: Int, at now: ClockReading) -> Bool {
        // The two clocks are read in whole seconds, and do not tick together.
        restartUptime.map { now.uptime - (now.time - time) <= $0 + 1 } ?? false
    }

    /// Remembers a shown popup, and returns the line to add to the file, if there is one.
    mutating func record(_ announcement: Announcement, at now: ClockReading) -> String? {
        guard let get = announcement.keylessGet else { return nil }
        let keepUntil = now.uptime + (get.expiry - get.time) + LocalCalendar.secondsPerDay
        switch announcement {
        case .get:
            gets[get.mark] = keepUntil
            return Self.line(mark: get.mark, keepUntil: keepUntil)
        case .headsUp: headsUps[get.mark] = keepUntil
        case .more, .away, .status, .lockedGet: break
        }
        return nil
    }

    /// Forgets a popup that the server refused, and returns whether `text` has changed.
    mutating func strike(_ announcement: Announcement) -> Bool {
        if case .headsUp(let get) = announcement { headsUps[get.mark] = nil }
        guard case .get(let get) = announcement else { return false }
        return gets.removeValue(forKey: get.mark) != nil
    }

    /// Now and then, forgets what is old. Returns whether it did, so that the file should be written anew.
    mutating func tidy(at now: ClockReading) -> Bool {
        let growth = gets.count - countAfterTidying
        guard growth >= max(Self.leastGrowthBetweenTidyings, countAfterTidying / 4) else { return false }
        let kept = gets.filter { $0.value > now.uptime }.sorted { $0.value > $1.value }
        gets = Dictionary(
            uniqueKeysWithValues: kept.prefix(Limits.rememberedPopups).map { ($0.key, $0.value) })
        headsUps = headsUps.filter { $0.value > now.uptime }
        countAfterTidying = gets.count
        return true
    }

    private static func line(mark: UInt64, keepUntil: Int) -> String {
        "\(String(mark, radix: 16)) \(keepUntil)\n"
    }
}

/// A record that the planner keeps in a file, so that it survives a restart.
package enum PopupRecord: Sendable {
    case shownPopups, tally
}
