import Support

/// The announcements that wait for the notification server, and those that are on the screen.
///
/// A popup is sent only once the server has just answered, and is worded at that moment. Sent blindly, it
/// would sit in a frozen server's queue and appear long after its code had expired.
struct Outbox {
    private(set) var ledger: Ledger
    private var waiting: [UInt64: Announcement] = [:]
    private var visible: [UInt64: Announcement] = [:]
    /// Those that the server has refused once. They wait for a new server instead of being tried for ever.
    private var refused: Set<UInt64> = []
    /// Heads-ups on the screen whose GETs the new horizon has not found again yet.
    private var doubted: Set<UInt64> = []
    private var hasNews = false
    private var isProbing = false

    init(ledger: Ledger) { self.ledger = ledger }

    /// When the next popup must be taken down. GNOME ignores a popup's own timeout.
    var nextExpiry: Int? { visible.values.compactMap(\.sighting?.expiry).min() }

    var visibleAnnouncements: [Announcement] { visible.sorted { $0.key < $1.key }.map(\.value) }

    mutating func post(_ announcement: Announcement) {
        doubted.remove(announcement.id)
        guard !ledger.contains(announcement) else { return }
        waiting[announcement.id] = announcement
        refused.remove(announcement.id)
        hasNews = true
    }

    /// For a new horizon, which will find again those that still count.
    mutating func doubtGets() {
        waiting = waiting.filter { $0.value.receipt == nil }
        doubted = Set(visible.compactMap { if case .headsUp = $0.value { $0.key } else { nil } })
    }

    /// Returns the ids of the heads-ups that promise a popup which is no longer coming.
    mutating func retractDoubted() -> [UInt64] {
        defer { doubted = [] }
        return doubted.sorted().filter { retract(id: $0) }
    }

    /// Returns whether it was on the screen.
    mutating func retract(id: UInt64) -> Bool {
        waiting[id] = nil
        return visible.removeValue(forKey: id) != nil
    }

    /// Returns the ids of the popups to take down.
    mutating func expire(at now: Moment, ledgerCapacity: Int) -> [UInt64] {
        ledger.forget(at: now, capacity: ledgerCapacity)
        waiting = waiting.filter { $0.value.isTimely(at: now.time) }
        let gone = visible.filter { !$0.value.mayStay(at: now.time) }.keys.sorted()
        for id in gone { visible[id] = nil }
        refused = refused.filter { waiting[$0] != nil || visible[$0] != nil }
        return gone
    }

    /// Whether to ask the server if it is listening.
    mutating func startProbe() -> Bool {
        guard hasNews, !isProbing, !waiting.isEmpty else { return false }
        hasNews = false
        isProbing = true
        return true
    }

    mutating func serverAppeared() {
        hasNews = true
        isProbing = false
        refused = []
    }

    mutating func serverMissing() { isProbing = false }

    /// Returns what to show, and the ids of heads-ups whose GETs get no popup of their own.
    mutating func serverAnswered(at now: Moment) -> (shown: [Announcement], withdrawn: [UInt64]) {
        var gets = [Sighting]()
        var headsUps = [Sighting]()
        var shown = [Announcement]()
        for (_, announcement) in waiting.sorted(by: { $0.key < $1.key }) {
            ledger.record(announcement, at: now)
            switch announcement {
            case .get(let sighting): gets.append(sighting)
            case .headsUp(let sighting): headsUps.append(sighting)
            case .more, .away, .brokenConfig: shown.append(announcement)
            }
        }
        waiting = [:]
        isProbing = false
        gets = gets.rarestFirst
        shown += gets.prefix(Announcement.mostNamed).map(Announcement.get)
        let rest = gets.dropFirst(Announcement.mostNamed)
        if let last = rest.max(by: { $0.expiry < $1.expiry }) {
            shown.append(.more(count: rest.count, last: last))
        }
        shown += headsUps.rarestFirst.prefix(Announcement.mostNamed).map(Announcement.headsUp)

        let withdrawn = rest.map(\.mark).filter { retract(id: $0) }
        for announcement in shown { visible[announcement.id] = announcement }
        return (shown, withdrawn)
    }

    mutating func serverRefused(_ announcement: Announcement) {
        guard visible[announcement.id] == announcement else { return }
        visible[announcement.id] = nil
        ledger.strike(announcement)
        waiting[announcement.id] = announcement
        hasNews = refused.insert(announcement.id).inserted || hasNews
    }
}
