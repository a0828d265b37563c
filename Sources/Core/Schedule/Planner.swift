import Config
import Gets
import OTP
import Support

/// The daemon's state machine: what to search, when to wake, and what to show. It reads no clock and
/// performs no I/O.
package struct Planner {
    package enum Event {
        case keyringRead([Account])
        case keyringClosed
        case configLoaded(Config)
        case configBroke(cause: String)
        case timeZoneChanged(LocalCalendar)
        case found(Batch, generation: Int)
        /// The alarm rang, the clock was set or the machine resumed.
        case woke
        case screenLockChanged(isLocked: Bool)
        case serverAppeared
        case serverAnswered
        case serverMissing
        case serverRefused(Popup)
    }

    package enum Effect {
        /// Takes the place of any search under way.
        case search(SearchRequest, generation: Int)
        case cancelSearch
        case setAlarm(Int?)
        /// To be answered with `serverAnswered` or `serverMissing`, however long that takes.
        case probeServer
        case save(Ledger)
        case show(Popup)
        /// Rewords a popup, but only if it is still on the screen.
        case revise(Popup)
        case withdraw(id: UInt64)
    }

    /// The last good config, and its kinds compiled.
    package private(set) var rules: Rules?
    package private(set) var configError: String?
    /// Those that can have GETs; nil while the keyring is closed.
    package private(set) var accounts: [Account]?
    /// How often the horizon has been thrown away and searched afresh.
    package private(set) var recomputes: Int = 0

    private let capacity: Int
    private var calendar: LocalCalendar
    private var horizon: Horizon?
    private var outbox: Outbox
    private var absence: Absence?
    private var isScreenLocked = false
    private var generation = 0
    private var last: Moment
    private var alarm: Int?
    private var effects: [Effect] = []

    package init(
        calendar: LocalCalendar, ledger: Ledger = Ledger(), now: Moment, capacity: Int = Limits.horizonGets
    ) {
        self.calendar = calendar
        self.capacity = capacity
        outbox = Outbox(ledger: ledger)
        last = now
    }

    package var scheduled: Int { horizon?.count ?? 0 }
    package var isSearching: Bool { horizon?.isSearching ?? false }

    package mutating func handle(_ event: Event, at now: Moment) -> [Effect] {
        passTime(to: now)
        apply(event)
        for cue in horizon?.due(at: now.time) ?? [] {
            switch cue {
            case .headsUp(let get): outbox.post(.headsUp(Sighting(get)))
            case .get(let get): outbox.post(.get(Sighting(get)))
            }
        }
        if horizon?.knownUntil != nil { effects += outbox.retractDoubted().map(Effect.withdraw) }
        if outbox.startProbe() { effects.append(.probeServer) }
        if let request = horizon?.nextRequest(now: now.time) {
            generation += 1
            effects.append(.search(request, generation: generation))
        }
        alarm = [horizon?.nextDeadline(after: now.time), outbox.nextExpiry].compactMap { $0 }.min()
        defer { effects = [] }
        return effects + [.setAlarm(alarm)]
    }

    /// Any event can be the first after a sleep or a clock step, so each begins with a look at the time.
    private mutating func passTime(to now: Moment) {
        let gap = Absence(between: last, and: now, alarm: alarm)
        let wasStepped = now.followsClockStep(since: last)
        last = now
        if let pending = absence, pending.times.upperBound > now.time { absence = nil }
        if let gap { absence = gap.restarted(including: absence) }
        if gap != nil || wasStepped { replan() }
        let ledgerCapacity = 256 + 2 * (accounts?.count ?? Limits.accounts)
        effects += outbox.expire(at: now, ledgerCapacity: ledgerCapacity).map(Effect.withdraw)
    }

    private mutating func apply(_ event: Event) {
        switch event {
        case .keyringRead(let all): use(all.filter(\.credential.canHaveGets))
        case .keyringClosed: use(nil)
        case .configLoaded(let config): use(config)
        case .configBroke(let cause):
            if cause != configError { outbox.post(.brokenConfig(cause: cause, hasPrevious: rules != nil)) }
            configError = cause
        case .timeZoneChanged(let changed):
            calendar = changed
            replan()
        case .found(let batch, let searched):
            // A worker can finish after its search has been replaced or cut short.
            if searched == generation && isSearching { take(batch) }
        case .woke: break
        case .screenLockChanged(let isLocked):
            guard isLocked != isScreenLocked else { break }
            isScreenLocked = isLocked
            reviseVisible()
            // Popups for a locked screen are all alike, and KDE refuses a popup like the last.
            outbox.serverAppeared()
        case .serverAppeared: outbox.serverAppeared()
        case .serverMissing: outbox.serverMissing()
        case .serverAnswered:
            let (shown, withdrawn) = outbox.serverAnswered(at: last)
            // Saved first: killed in between, the daemon misses a popup rather than repeats one.
            if !shown.isEmpty { effects.append(.save(outbox.ledger)) }
            effects +=
                withdrawn.map(Effect.withdraw)
                + shown.map { .show(Popup($0, for: popupContext, now: last.time)) }
        case .serverRefused(let popup):
            outbox.serverRefused(popup.announcement)
            effects.append(.save(outbox.ledger))
        }
    }

    private mutating func use(_ accounts: [Account]?) {
        guard accounts != self.accounts else { return }
        self.accounts = accounts
        replan()
    }

    private mutating func use(_ config: Config) {
        configError = nil
        if outbox.retract(id: Announcement.brokenConfigID) {
            effects.append(.withdraw(id: Announcement.brokenConfigID))
        }
        guard config != rules?.config else { return }
        let showedCode = popupContext.notify.showCode
        rules = Rules(config)
        if showedCode != config.notify.showCode { reviseVisible() }
        replan()
    }

    private mutating func replan() {
        if isSearching { effects.append(.cancelSearch) }
        outbox.doubtGets()
        absence = absence?.restarted()
        horizon = nil
        guard let accounts, let rules else { return }
        recomputes += 1
        horizon = Horizon(
            accounts: accounts, rules: rules, calendar: calendar,
            capacity: capacity,
            since: absence?.times.lowerBound ?? last.time, now: last.time)
    }

    private mutating func take(_ batch: Batch) {
        let over = horizon?.take(batch, now: last.time) ?? []
        absence?.note(over, unlessIn: outbox.ledger)
        guard !isSearching else { return }
        effects.append(.cancelSearch)
        if let announcement = absence?.announcement { outbox.post(announcement) }
        absence = nil
    }

    private mutating func reviseVisible() {
        effects += outbox.visibleAnnouncements.map {
            .revise(Popup($0, for: popupContext, now: last.time, silent: true))
        }
    }

    private var popupContext: Popup.Context {
        Popup.Context(
            notify: rules?.config.notify ?? Notify(), isScreenLocked: isScreenLocked, calendar: calendar)
    }
}
