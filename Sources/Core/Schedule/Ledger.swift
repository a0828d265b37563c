import Support

/// What has been shown, so that no reload, restart or clock step shows it again.
///
/// It lists single popups rather than a latest time, and forgets by uptime rather than by the clock, so
/// a clock that was far ahead silences nothing once it is put right.
package struct Ledger: Equatable, Sendable {
    private struct Entry: Equatable {
        let receipt: UInt64
        let keepUntil: Int
    }

    /// Oldest first.
    private var entries: [Entry] = []
    private var receipts: Set<UInt64> = []

    package init() {}

    /// Reads what `text` wrote. A damaged line costs at most one repeated popup, so it is passed over.
    package init(text: String) {
        for line in text.split(separator: "\n") {
            let fields = line.split(separator: " ")
            guard fields.count == 2, let receipt = UInt64(fields[0], radix: 16),
                let keepUntil = Int(fields[1])
            else { continue }
            record(receipt, keepUntil: keepUntil)
        }
    }

    package var text: String { entries.map { "\(String($0.receipt, radix: 16)) \($0.keepUntil)\n" }.joined() }

    func contains(_ announcement: Announcement) -> Bool {
        announcement.receipt.map(receipts.contains) ?? false
    }

    mutating func record(_ announcement: Announcement, at now: Moment) {
        guard let receipt = announcement.receipt, let sighting = announcement.sighting else { return }
        // By the period, not by what is left of it: that would put a coming GET's time in a file.
        record(
            receipt, keepUntil: now.uptime + (sighting.expiry - sighting.time) + LocalCalendar.secondsPerDay)
    }

    mutating func strike(_ announcement: Announcement) { remove { $0.receipt == announcement.receipt } }

    /// Past `capacity`, the entries that would be forgotten soonest go first.
    mutating func forget(at now: Moment, capacity: Int) {
        let excess = entries.count - capacity
        let cutoff = excess > 0 ? entries.map(\.keepUntil).sorted()[excess] - 1 : .min
        remove { $0.keepUntil <= max(now.uptime, cutoff) }
    }

    private mutating func record(_ receipt: UInt64, keepUntil: Int) {
        if receipts.insert(receipt).inserted { entries.append(Entry(receipt: receipt, keepUntil: keepUntil)) }
    }

    private mutating func remove(where isGone: (Entry) -> Bool) {
        for entry in entries where isGone(entry) { receipts.remove(entry.receipt) }
        entries.removeAll(where: isGone)
    }
}
