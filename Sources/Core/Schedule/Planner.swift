import Access
import Accounts
import Config
import Gets
import Support

/// The daemon's state machine: what to search, when to wake, and what to show. It reads no clock and
/// performs no I/O.
package struct Planner {
    package enum Event {
        case keyringRead([Account])
        case keyringClosed
        /// Our own lock has closed. The GETs that are known by now still get a popup that asks to unlock.
        case lockClosed
        case collectionRead(CaughtCodes)
        /// Nil ends the pause.
        case pauseChanged(until: Int?)
        case statusPosted(StatusPopup)
        /// Like `statusPosted`, but it does not bring back a popup that the user has dismissed.
        case statusRevised(StatusPopup)
        case statusWithdrawn(StatusPopup.Subject)
        case configLoaded(Config)
        case timeZoneChanged(LocalCalendar)
        case found(Batch, generation: Int)
        /// The alarm rang, the clock was set or the machine resumed.
        case woke
        case audienceChanged(Audience)
        case serverAppeared
        case serverAnswered
        case serverMissing
        case serverRefused(Popup)
        /// The user or the server has taken it down.
        case popupClosed(id: UInt64)
    }

    package enum Effect {
        /// Starts a search, replacing any that is under way.
        case search(SearchRequest, generation: Int)
        case cancelSearch
        case setAlarm(Int?)
        /// Asks whether the server is listening. It is repeated until `serverAnswered` or `serverMissing` arrives.
        case probeServer
        case extend(PopupRecord, lines: String)
        case rewrite(PopupRecord, text: String)
        case show(Popup)
        /// Rewords a popup, but only if it is still on the screen.
        case revise(Popup)
        case withdraw(id: UInt64)
        /// Keeps GETs for the user to claim.
        case keepMissed([MissedGet])
    }

    /// The config, with its kinds compiled.
    package private(set) var rules: Rules?
    /// The accounts that can have GETs, or nil while the keyring is closed.
    private var accounts: [Account]?
    /// How often the horizon has been thrown away and searched afresh.
    package private(set) var recomputes: Int = 0

    /// The end of the pause, or nil if popups are not paused.
    package private(set) var pausedUntil: Int?
    private var caught = CaughtCodes()

    private let capacity: Int
    private var calendar: LocalCalendar
    private var horizon: Horizon?
    private var outbox: Outbox
    private var absence = Absence()
    /// The GETs to come while the lock is closed, the soonest first.
    private var lockedGets: ArraySlice<LockedGet> = []
    private var audience = Audience.present
    /// The ultra-rare GETs that have come while the owner could not be shown them, by their marks.
    private var unseen: [UInt64: KeylessGet] = [:]
    private var uncaught = Uncaught()
    private var generation = 0
    private var last: ClockReading
    private var alarm: Int?
    private var effects: [Effect] = []

    package init(
        calendar: LocalCalendar, shownPopups: ShownPopups = ShownPopups(), tally: DailyTally = DailyTally(),
        now: ClockReading,
        capacity: Int = Limits.horizonGets
    ) {
        self.calendar = calendar
        self.capacity = capacity
        outbox = Outbox(shownPopups: shownPopups, tally: tally)
        last = now
    }

    package var scheduled: Int { horizon?.count ?? lockedGets.count }
    package var isSearching: Bool { horizon?.isSearching ?? false }

    package var serverFault: ServerFault? { outbox.fault }
    /// When a GET or a heads-up is next due, for whoever wants to be ready.
    package var nextCue: Int? { horizon?.nextCue ?? lockedGets.first?.time }

    /// The time from which the audience must be watched. Some desktops report idleness only after a full idle period.
    package var audienceNeededFrom: Int? {
        guard outbox.isEmpty, unseen.isEmpty, audience != .shared else { return last.time }
        guard showsPopups else { return nil }
        return nextCue.map { $0 - (rules?.config.notify.cap == nil ? 0 : Audience.idleSeconds) }
    }

    package mutating func handle(_ event: Event, at now: ClockReading) -> [Effect] {
        let gateBefore = gate
        passTime(to: now)
        apply(event)
        if gate != gateBefore { outbox.circumstancesChanged() }
        if gate.isInFullView { tellOfUnseen() }
        for cue in horizon?.due(at: now.time) ?? [] {
            switch cue {
            case .headsUp(_, let due) where outbox.shownPopups.predatesRestart(due, at: now): break
            case .headsUp(let get, _): postUnlessCaught(.headsUp(KeylessGet(get)))
            case .get(let get): takeDue(KeylessGet(get))
            case .beaten(let get): keepUnlessCaught(KeylessGet(get))
            }
        }
        postLockedGets()
        noteUnseen()
        keep(uncaught.takeExpired(at: now.time))
        if horizon?.knownUntil != nil { effects += outbox.retractDoubted().map(Effect.withdraw) }
        if outbox.startProbe(at: now.time, through: gate) { effects.append(.probeServer) }
        if let request = horizon?.nextRequest(now: now.time) {
            generation += 1
            effects.append(.search(request, generation: generation))
        }
        alarm = [
            horizon?.nextDeadline(after: now.time), lockedGets.first?.time, outbox.nextDeadline, pausedUntil,
            uncaught.nextExpiry,
        ].compactMap { $0 }
            .min()
        defer { effects = [] }
        return effects + [.setAlarm(alarm)]
    }

    /// Catches up with the clock. Every event starts here, since any can be the first after a sleep or a clock step.
    private mutating func passTime(to now: ClockReading) {
        let missed = now.missedStretch(since: last, alarm: alarm)
        let wasStepped = now.followsClockStep(since: last)
        last = now
        if let missed { absence.add(missed) }
        absence.keepYear(before: now.time)
        if missed != nil || wasStepped { replan() }
        pause(until: pausedUntil)
        // The search after the next opening finds whether a locked GET that was withheld is an ultra-rare one.
        for get in outbox.waitingLockedGets where get.expiry <= now.time {
            absence.add(get.time..<get.time + 1)
        }
        effects += outbox.expire(at: now.time).map(Effect.withdraw)
    }

    private mutating func apply(_ event: Event) {
        switch event {
        case .keyringRead(let all):
            dropLockedGets()
            use(all.filter(\.credential.canHaveGets))
        case .keyringClosed:
            dropLockedGets()
            use(nil)
        case .lockClosed: keepOnlyLockedGets()
        case .collectionRead(let caught): use(caught)
        case .pauseChanged(let time): pause(until: time)
        case .statusPosted(let popup): outbox.post(.status(popup), at: last)
        case .statusRevised(let popup):
            if outbox.has(id: popup.subject.rawValue) { outbox.post(.status(popup), at: last) }
        case .statusWithdrawn(let subject): retract(id: subject.rawValue)
        case .configLoaded(let config): use(config)
        case .timeZoneChanged(let changed):
            calendar = changed
            replan()
        case .found(let batch, let searched):
            // A worker can finish after its search has been replaced or cut short.
            if searched == generation && isSearching { take(batch) }
        case .woke: break
        case .audienceChanged(let new): use(new)
        case .serverAppeared: outbox.circumstancesChanged()
        case .serverMissing: outbox.serverMissing()
        case .serverAnswered: deliver()
        case .serverRefused(let popup):
            rewrite(outbox.serverRefused(popup.announcement, at: last.time))
        case .popupClosed(let id): outbox.popupClosed(id: id)
        }
    }

    private var showsPopups: Bool { rules?.config.notify.popups != false }

    private var gate: PopupGate {
        let spent = outbox.tally.count(on: calendar.day(of: last.time))
        return PopupGate(
            audience: audience, isPaused: pausedUntil != nil,
            room: rules?.config.notify.cap.map { max(0, $0 - spent) })
    }

    private mutating func keepOnlyLockedGets() {
        guard accounts != nil else { return }
        var times: Set<Int> = []
        let gets = outbox.waitingGets.map { LockedGet($0) } + (horizon?.lockedGets ?? [])
        lockedGets = gets.filter { times.insert($0.time).inserted }.sorted { $0.time < $1.time }[...]
        effects += outbox.forgetPrivate().map(Effect.withdraw)
        unseen = [:]
        absence = Absence()
        caught = CaughtCodes()
        use(nil)
    }

    /// An ultra-rare GET can be claimed even if it is withheld. An earlier daemon may have shown another.
    private mutating func takeDue(_ get: KeylessGet) {
        let isClaimable = get.kind.tier == .ultraRare || outbox.shownPopups.contains(.get(get), at: last)
        if isClaimable { keepUnlessCaught(get) }
        postUnlessCaught(.get(get))
    }

    private mutating func keepUnlessCaught(_ get: KeylessGet) {
        if !caught.contains(get.entry) { uncaught.add(get) }
    }

    private mutating func keep(_ missed: [MissedGet]) {
        if !missed.isEmpty { effects.append(.keepMissed(missed)) }
    }

    private mutating func postUnlessCaught(_ announcement: Announcement) {
        guard showsPopups else { return }
        if let entry = announcement.keylessGet?.entry, caught.contains(entry) { return }
        outbox.post(announcement, at: last)
    }

    private mutating func postLockedGets() {
        while let get = lockedGets.first, get.time <= last.time {
            lockedGets.removeFirst()
            let isQuiet = rules?.config.notify.quietHours.contains(get.time, in: calendar) == true
            let popsUp = showsPopups && !isQuiet && !get.isBeaten
            if popsUp && last.time < get.expiry {
                outbox.post(.lockedGet(get), at: last)
            } else {
                absence.add(get.time..<get.time + 1)
            }
        }
    }

    private mutating func dropLockedGets() {
        lockedGets = []
        effects += outbox.retract(where: \.isLockedGet).map(Effect.withdraw)
    }

    /// Notes the ultra-rare GETs that would pop up in full if only their owner were there to see it.
    private mutating func noteUnseen() {
        guard !gate.isInFullView, !gate.isPaused, gate.room != 0 else { return }
        for get in outbox.waitingGets where get.kind.tier == .ultraRare { unseen[get.mark] = get }
    }

    private mutating func deliver() {
        let delivery = outbox.serverAnswered(at: last, on: calendar.day(of: last.time), through: gate)
        // Record before showing, so that a daemon killed in between misses a popup rather than repeats one.
        if !delivery.shownLines.isEmpty { effects.append(.extend(.shownPopups, lines: delivery.shownLines)) }
        if !delivery.tallyLines.isEmpty { effects.append(.extend(.tally, lines: delivery.tallyLines)) }
        effects += delivery.shown.map { .show(Popup($0, for: popupContext)) }
        for get in delivery.gets { uncaught.add(get) }
        for case .lockedGet(let get) in delivery.shown.map(\.announcement) { uncaught.add(get) }
        if !delivery.gets.isEmpty { rewrite(outbox.tidy(at: last)) }
    }

    private mutating func rewrite(_ records: [PopupRecord]) {
        effects += records.map {
            .rewrite($0, text: $0 == .shownPopups ? outbox.shownPopups.text : outbox.tally.text)
        }
    }

    private mutating func use(_ new: Audience) {
        let wasLocked = audience == .locked
        audience = new
        if new == .shared { effects += outbox.retractAll().map(Effect.withdraw) }
        if wasLocked != (new == .locked) { reviseVisible() }
    }

    private mutating func use(_ accounts: [Account]?) {
        guard accounts != self.accounts else { return }
        self.accounts = accounts
        replan()
    }

    private mutating func use(_ config: Config) {
        guard config != rules?.config else { return }
        let showedGets = popupContext.config.showsGets
        rules = Rules(config)
        if !showsPopups { effects += outbox.retract { !$0.isStatus }.map(Effect.withdraw) }
        if showedGets != config.showsGets { reviseVisible() }
        replan()
    }

    private mutating func use(_ caught: CaughtCodes) {
        guard caught != self.caught else { return }
        self.caught = caught
        uncaught.drop(in: caught)
        effects += outbox.retractGets(in: caught).map(Effect.withdraw)
        // The collection decides which of the coming GETs are the best of their day.
        if rules?.config.notify.cap != nil { replan() }
    }

    /// Starts or ends a pause. Starting takes down the visible GETs, since a screen share may be about to begin.
    private mutating func pause(until time: Int?) {
        let end = time.flatMap { $0 > last.time ? $0 : nil }
        guard end != pausedUntil else { return }
        pausedUntil = end
        if end != nil {
            effects += outbox.retractGets().map(Effect.withdraw)
        }
    }

    /// Reports the GETs that expired unseen. Those that are still live have their popups.
    private mutating func tellOfUnseen() {
        let missed = unseen.values.filter { $0.expiry <= last.time && !caught.contains($0.entry) }
        unseen = [:]
        outbox.post(UnseenGets(missed))
    }

    private mutating func retract(id: UInt64) {
        if outbox.retract(id: id) { effects.append(.withdraw(id: id)) }
    }

    private mutating func replan() {
        if isSearching { effects.append(.cancelSearch) }
        outbox.invalidateGets()
        absence.forgetGets()
        horizon = nil
        guard let accounts, let rules else { return }
        recomputes += 1
        horizon = Horizon(
            accounts: accounts, rules: rules, caught: caught, calendar: calendar,
            capacity: capacity,
            since: absence.start ?? last.time, now: last.time)
    }

    private mutating func take(_ batch: Batch) {
        let over = horizon?.take(batch, now: last.time) ?? []
        let passed = absence.note(over, unlessIn: outbox.shownPopups, at: last)
        keep(
            passed.filter { !caught.contains($0.entry) }.map {
                MissedGet(account: $0.accountID, time: $0.time)
            })
        guard !isSearching else { return }
        effects.append(.cancelSearch)
        if showsPopups { outbox.post(absence.missed) }
        absence = Absence()
    }

    private mutating func reviseVisible() {
        effects += outbox.showings.map { .revise(Popup($0, for: popupContext, isRevision: true)) }
    }

    private var popupContext: Popup.Context {
        Popup.Context(
            config: rules?.config ?? Config(), isScreenLocked: audience == .locked, calendar: calendar,
            accounts: accounts ?? [], caught: caught, now: last.time)
    }
}
