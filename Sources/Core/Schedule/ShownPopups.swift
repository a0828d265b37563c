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

    /// The uptime until which each receipt is kept.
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
            guard fields.count == 2, let receipt = UInt64(fields[0], radix: 16),
                let keepUntil = Int(fields[1])
            else { continue }
            gets[receipt] = keepUntil
        }
    }

    package var text: String { gets.map(Self.line).joined() }

    /// A heads-up also counts as shown once its GET has been, or it would promise a popup that never comes.
    func contains(_ announcement: Announcement, at now: ClockReading) -> Bool {
        switch announcement {
        case .get(let keylessGet): gets[keylessGet.mark, default: .min] > now.uptime
        case .headsUp(let keylessGet):
            headsUps[keylessGet.mark, default: .min] > now.uptime || contains(.get(keylessGet), at: now)
        case .lockedGet(let lockedGet): gets[lockedGet.mark, default: .min] > now.uptime
        case .more, .away, .status: false
        }
    }

    /// Whether an earlier daemon may have shown a heads-up that was due at `time`.
    func predatesRestart(_ time: Int, at now: ClockReading) -> Bool {
        // The two clocks are read in whole seconds, and do not tick together.
        restartUptime.map { now.uptime - (now.time - time) <= $0 + 1 } ?? false
    }

    /// Returns the line to add to the file, if there is one.
    mutating func record(_ announcement: Announcement, at now: ClockReading) -> String? {
        guard let keylessGet = announcement.keylessGet else { return nil }
        let keepUntil = now.uptime + (keylessGet.expiry - keylessGet.time) + LocalCalendar.secondsPerDay
        switch announcement {
        case .get:
            gets[keylessGet.mark] = keepUntil
            return Self.line(receipt: keylessGet.mark, keepUntil: keepUntil)
        case .headsUp: headsUps[keylessGet.mark] = keepUntil
        case .more, .away, .status, .lockedGet: break
        }
        return nil
    }

    /// Returns whether `text` has changed.
    mutating func strike(_ announcement: Announcement) -> Bool {
        if case .headsUp(let keylessGet) = announcement { headsUps[keylessGet.mark] = nil }
        guard case .get(let keylessGet) = announcement else { return false }
        return gets.removeValue(forKey: keylessGet.mark) != nil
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

    private static func line(receipt: UInt64, keepUntil: Int) -> String {
        "\(String(receipt, radix: 16)) \(keepUntil)\n"
    }
}

/// What the planner needs to outlive its process.
package enum PopupRecord: Sendable {
    case shownPopups, tally
}
