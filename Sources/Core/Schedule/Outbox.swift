import Support

/// The announcements that wait for the notification server, and those that are on the screen.
///
/// A popup is sent only once the server has just answered, and is worded at that moment. Sent blindly, it
/// would sit in a frozen server's queue and appear long after its code had expired.
struct Outbox {
    /// What follows from an answer of the server.
    struct Delivery {
        var shown: [Announcement] = []
        /// Heads-ups whose GETs get no popup of their own.
        var withdrawn: [UInt64] = []
        var ledgerLines = ""
    }

    /// One that the server has refused. It is tried again at once, and then after growing pauses.
    private struct Refusal {
        var pauses = Backoff(first: 1, longest: 8)
        var wait: Range<Int>?
    }

    private(set) var ledger: Ledger
    private var probe = ServerProbe()
    private var waiting: [UInt64: Announcement] = [:]
    private var visible: [UInt64: Announcement] = [:]
    private var refusals: [UInt64: Refusal] = [:]
    /// Heads-ups on the screen whose GETs the new horizon has not found again yet.
    private var doubted: Set<UInt64> = []
    private var hasNews = false

    init(ledger: Ledger) { self.ledger = ledger }

    /// When to ask the server again, or to take a popup down: GNOME ignores a popup's own timeout.
    var nextDeadline: Int? {
        let times =
            visible.values.map(\.sighting?.expiry) + refusals.values.map(\.wait?.upperBound) + [
                probe.nextTime
            ]
        return times.compactMap { $0 }.min()
    }

    var trouble: ServerTrouble? {
        probe.trouble ?? (refusals.values.contains { $0.wait != nil } ? .refusing : nil)
    }

    var visibleAnnouncements: [Announcement] { visible.sorted { $0.key < $1.key }.map(\.value) }

    mutating func post(_ announcement: Announcement, at now: Moment) {
        doubted.remove(announcement.id)
        guard !ledger.contains(announcement, at: now) else { return }
        waiting[announcement.id] = announcement
        refusals[announcement.id] = nil
        hasNews = true
    }

    /// For a new horizon, which will find again those that still count.
    mutating func doubtGets() {
        waiting = waiting.filter { !$0.value.comesFromHorizon }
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

    mutating func popupClosed(id: UInt64) { visible[id] = nil }

    /// Returns the ids of the popups to take down.
    mutating func expire(at time: Int) -> [UInt64] {
        waiting = waiting.filter { $0.value.isTimely(at: time) }
        let gone = visible.filter { !$0.value.mayStay(at: time) }.keys.sorted()
        for id in gone { visible[id] = nil }
        refusals = refusals.filter { waiting[$0.key] != nil || visible[$0.key] != nil }
        for (id, refusal) in refusals where refusal.wait?.contains(time) == false {
            refusals[id]?.wait = nil
            hasNews = true
        }
        return gone
    }

    /// Returns whether the ledger's file should be written anew.
    mutating func tidyLedger(at now: Moment) -> Bool { ledger.tidy(at: now) }

    /// Whether to ask the server if it is listening.
    mutating func startProbe(at time: Int) -> Bool {
        defer { hasNews = false }
        let isWanted = !waiting.isEmpty || probe.nextTime != nil
        return probe.isDue(
            at: time, hasNews: hasNews && isWanted,
            isUrgent: waiting.values.contains(where: \.comesFromHorizon))
    }

    /// Whatever was refused may be taken now.
    mutating func circumstancesChanged() {
        hasNews = true
        refusals = [:]
    }

    mutating func serverMissing() { probe.failed() }

    mutating func serverAnswered(at now: Moment) -> Delivery {
        probe.answered()
        var delivery = Delivery()
        var gets: [Sighting] = []
        var headsUps: [Sighting] = []
        for (id, announcement) in waiting.sorted(by: { $0.key < $1.key }) {
            refusals[id]?.wait = nil
            delivery.ledgerLines += ledger.record(announcement, at: now) ?? ""
            switch announcement {
            case .get(let sighting): gets.append(sighting)
            case .headsUp(let sighting): headsUps.append(sighting)
            case .more, .away, .brokenConfig: delivery.shown.append(announcement)
            }
        }
        waiting = [:]
        gets = gets.rarestFirst
        delivery.shown += gets.prefix(Announcement.mostNamed).map(Announcement.get)
        let rest = gets.dropFirst(Announcement.mostNamed)
        if let last = rest.max(by: { $0.expiry < $1.expiry }) {
            delivery.shown.append(.more(count: rest.count, last: last))
        }
        delivery.shown += headsUps.rarestFirst.prefix(Announcement.mostNamed).map(Announcement.headsUp)

        delivery.withdrawn = rest.map(\.mark).filter { retract(id: $0) }
        for announcement in delivery.shown { visible[announcement.id] = announcement }
        return delivery
    }

    /// Returns whether the ledger's file should be written anew.
    mutating func serverRefused(_ announcement: Announcement, at time: Int) -> Bool {
        let id = announcement.id
        guard visible[id] == announcement else { return false }
        visible[id] = nil
        waiting[id] = announcement
        if var refusal = refusals[id] {
            refusal.wait = time..<time + refusal.pauses.next()
            refusals[id] = refusal
        } else {
            refusals[id] = Refusal()
            hasNews = true
        }
        return ledger.strike(announcement)
    }
}
