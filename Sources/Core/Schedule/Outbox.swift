import Gets
import Support

/// The announcements that wait for the notification server, and those that are on the screen.
///
/// A popup is sent only once the server has just answered, and is worded at that moment. Sent blindly, it
/// would sit in a frozen server's queue and appear long after its code had expired.
struct Outbox {
    /// An announcement on the screen.
    struct Showing {
        let announcement: Announcement
        let stay: Range<Int>?
        /// Whether it came at the same instant as a rarer GET, which gets the banner and the sound.
        let isMinor: Bool
        /// How many other GETs came with it, if it is the rarest.
        var companions = 0
    }

    /// The popups to show and the lines to record, once the server has answered.
    struct Delivery {
        /// The popups in sending order. The rarest GET comes after the summary, since of many popups GNOME
        /// drops the first and Plasma holds back the last.
        var shown: [Showing] = []
        /// Every GET that was delivered, including those that only a summary counts.
        var gets: [KeylessGet] = []
        var shownLines = ""
        var tallyLines = ""
    }

    /// The retry state of a popup that the server refused. It is retried at once, and then after growing pauses.
    private struct Refusal {
        var pauses = Backoff(first: 1, longest: 8)
        var wait: Range<Int>?
    }

    private(set) var shownPopups: ShownPopups
    private(set) var tally: DailyTally
    private var probe = ServerProbe()
    private var waiting: [UInt64: Announcement] = [:]
    private var visible: [UInt64: Showing] = [:]
    private var refusals: [UInt64: Refusal] = [:]
    /// Heads-ups on the screen whose GETs the new horizon has not found again yet.
    private var doubted: Set<UInt64> = []
    private var hasNews = false

    init(shownPopups: ShownPopups, tally: DailyTally) {
        self.shownPopups = shownPopups
        self.tally = tally
    }

    /// When to ask the server again, or to take a popup down: GNOME ignores a popup's own timeout.
    var nextDeadline: Int? {
        let times =
            visible.values.map(\.stay?.upperBound) + refusals.values.map(\.wait?.upperBound) + [
                probe.nextTime
            ]
        return times.compactMap { $0 }.min()
    }

    var fault: ServerFault? {
        probe.fault ?? (refusals.values.contains { $0.wait != nil } ? .refusing : nil)
    }

    var showings: [Showing] { visible.sorted { $0.key < $1.key }.map(\.value) }

    var waitingGets: [KeylessGet] {
        waiting.values.compactMap { if case .get(let get) = $0 { get } else { nil } }
    }

    var waitingLockedGets: [LockedGet] {
        waiting.values.compactMap { if case .lockedGet(let get) = $0 { get } else { nil } }
    }

    /// Whether nothing waits, and nothing is on the screen that a share would have to take down.
    var isEmpty: Bool { waiting.isEmpty && visible.values.allSatisfy(\.announcement.isQuiet) }

    func has(id: UInt64) -> Bool { waiting[id] != nil || visible[id] != nil }

    mutating func post(_ announcement: Announcement, at now: ClockReading) {
        doubted.remove(announcement.id)
        guard !shownPopups.contains(announcement, at: now) else { return }
        enqueue(announcement)
    }

    /// Queues missed GETs, merged with any that still wait, so that the user comes back to one popup.
    mutating func post(_ missed: UnseenGets) {
        guard missed.count > 0 else { return }
        var all = missed
        for case (let id, .away(let earlier)) in waiting {
            all.formUnion(earlier)
            waiting[id] = nil
        }
        enqueue(.away(all))
    }

    private mutating func enqueue(_ announcement: Announcement) {
        waiting[announcement.id] = announcement
        refusals[announcement.id] = nil
        hasNews = true
    }

    /// Drops the waiting GETs before a new search, which finds again those that still count.
    mutating func invalidateGets() {
        waiting = waiting.filter { !$0.value.comesFromHorizon || $0.value.isLockedGet }
        doubted = Set(visible.filter(\.value.announcement.isHeadsUp).keys)
    }

    /// Retracts the heads-ups whose GETs are no longer coming, and returns their ids.
    mutating func retractDoubted() -> [UInt64] {
        defer { doubted = [] }
        return doubted.sorted().filter { retract(id: $0) }
    }

    /// Drops an announcement, and returns whether it was on the screen.
    mutating func retract(id: UInt64) -> Bool {
        waiting[id] = nil
        return visible.removeValue(forKey: id) != nil
    }

    /// Drops every GET that is in the collection, and returns the ids of those on the screen.
    mutating func retractGets(in caught: CaughtCodes) -> [UInt64] {
        retract { if case .get(let get) = $0 { caught.contains(get.entry) } else { false } }
    }

    /// Takes down the popups that are about a GET, and returns their ids.
    mutating func retractGets() -> [UInt64] {
        showings.map(\.announcement).filter { $0.keylessGet != nil || $0.isLockedGet }.map(\.id).filter {
            retract(id: $0)
        }
    }

    /// Drops the announcements that `isDropped` picks, and returns the ids of those on the screen.
    mutating func retract(where isDropped: (Announcement) -> Bool) -> [UInt64] {
        (Array(waiting.values) + showings.map(\.announcement)).filter(isDropped).map(\.id).filter {
            retract(id: $0)
        }
    }

    /// Drops all that holds a code or an account, and returns the ids of those on the screen.
    mutating func forgetPrivate() -> [UInt64] {
        defer {
            // A dictionary keeps the bytes of what was removed from it, until its storage is freed.
            waiting = Dictionary(uniqueKeysWithValues: waiting.map { ($0, $1) })
            visible = Dictionary(uniqueKeysWithValues: visible.map { ($0, $1) })
        }
        return retract(where: \.isPrivate)
    }

    /// Takes every popup down and returns their ids. Status popups and missed GETs are queued again.
    mutating func retractAll() -> [UInt64] {
        let announcements = showings.map(\.announcement)
        visible = [:]
        for announcement in announcements
        where announcement.keylessGet == nil && !announcement.isLockedGet && waiting[announcement.id] == nil {
            waiting[announcement.id] = announcement
        }
        return announcements.map(\.id)
    }

    mutating func popupClosed(id: UInt64) { visible[id] = nil }

    /// Drops the announcements that have expired, and returns the ids of the popups to take down.
    mutating func expire(at time: Int) -> [UInt64] {
        waiting = waiting.filter { $0.value.isTimely(at: time) }
        let gone = visible.filter { $0.value.stay?.contains(time) == false }.keys.sorted()
        for id in gone { visible[id] = nil }
        refusals = refusals.filter { waiting[$0.key] != nil || visible[$0.key] != nil }
        for (id, refusal) in refusals where refusal.wait?.contains(time) == false {
            refusals[id]?.wait = nil
            hasNews = true
        }
        return gone
    }

    /// Forgets what is old, and returns the records that should be written anew.
    mutating func tidy(at now: ClockReading) -> [PopupRecord] {
        (shownPopups.tidy(at: now) ? [.shownPopups] : []) + (tally.tidy() ? [.tally] : [])
    }

    /// Whether to ask the server if it is listening.
    mutating func startProbe(at time: Int, through gate: PopupGate) -> Bool {
        defer { hasNews = false }
        let ready = ready(through: gate)
        let isWanted = !ready.isEmpty || probe.nextTime != nil
        return probe.isDue(
            at: time, hasNews: hasNews && isWanted,
            isUrgent: ready.values.contains(where: \.comesFromHorizon))
    }

    /// Retries the refused popups at once, since the server may accept them now.
    mutating func circumstancesChanged() {
        hasNews = true
        refusals = [:]
    }

    mutating func serverMissing() { probe.failed() }

    private func ready(through gate: PopupGate) -> [UInt64: Announcement] {
        var ready = waiting.filter { gate.admits($0.value) }
        let gets = waitingGets
        guard let room = gate.room, gets.count >= room else { return ready }
        for surplus in gets.rarestFirst.dropFirst(room) { ready[surplus.mark] = nil }
        // These GETs are the day's last, so a heads-up would promise a popup that never comes.
        return ready.filter { !$0.value.isHeadsUp }
    }

    mutating func serverAnswered(at now: ClockReading, on day: Int, through gate: PopupGate) -> Delivery {
        probe.answered()
        var delivery = Delivery()
        var headsUps: [KeylessGet] = []
        var announcements: [Announcement] = []
        for (id, announcement) in ready(through: gate).sorted(by: { $0.key < $1.key }) {
            waiting[id] = nil
            refusals[id]?.wait = nil
            delivery.shownLines += shownPopups.record(announcement, at: now) ?? ""
            switch announcement {
            case .get(let get):
                delivery.gets.append(get)
                if gate.room != nil { delivery.tallyLines += tally.spend(get.mark, on: day) }
            case .headsUp(let get): headsUps.append(get)
            case .lockedGet(let get):
                announcements.append(announcement)
                if gate.room != nil { delivery.tallyLines += tally.spend(get.mark, on: day) }
            case .more, .away, .status: announcements.append(announcement)
            }
        }
        let gets = delivery.gets.rarestFirst
        announcements += headsUps.rarestFirst.prefix(Announcement.mostNamed).map(Announcement.headsUp)
        let rest = gets.dropFirst(Announcement.mostNamed)
        if let last = rest.max(by: { $0.expiry < $1.expiry }) {
            announcements.append(.more(count: rest.count, last: last))
        }
        announcements += gets.prefix(Announcement.mostNamed).map(Announcement.get)

        for announcement in announcements {
            let isRarest = announcement == gets.first.map(Announcement.get)
            let showing = Showing(
                announcement: announcement, stay: announcement.stay(from: now.time),
                isMinor: !gets.isEmpty && !isRarest && announcement.keylessGet != nil,
                companions: isRarest ? gets.count - 1 : 0)
            delivery.shown.append(showing)
            visible[announcement.id] = showing
        }
        return delivery
    }

    /// Queues a refused popup again, and returns the records that must be rewritten.
    mutating func serverRefused(_ announcement: Announcement, at time: Int) -> [PopupRecord] {
        let id = announcement.id
        guard visible[id]?.announcement == announcement else { return [] }
        visible[id] = nil
        waiting[id] = announcement
        if var refusal = refusals[id] {
            refusal.wait = time..<time + refusal.pauses.next()
            refusals[id] = refusal
        } else {
            refusals[id] = Refusal()
            hasNews = true
        }
        return (shownPopups.strike(announcement) ? [.shownPopups] : []) + (tally.refund(id) ? [.tally] : [])
    }
}
