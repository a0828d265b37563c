/// Who can see the screen.
package enum Audience: CaseIterable, Sendable {
    case present
    /// Nobody has touched the machine for `idleSeconds`, or Do Not Disturb is on.
    case idle
    case locked
    /// The screen is being shared or recorded.
    case shared

    package static let idleSeconds: Int = 300
}

/// What each sensor reports. A value is nil if its sensor does not work.
package struct AudienceReading: Codable, Equatable, Sendable {
    package var isShared: Bool?
    package var isIdle: Bool?
    package var isUndisturbed: Bool?
    /// Whether GNOME has no other reason to hold our banners back. It is nil on other desktops.
    package var showsBanners: Bool?
    /// Whether a screen locker is running that reports to neither logind nor the bus.
    package var hasLocker: Bool = false

    package init() {}
}

/// The state machine that decides who is looking, for the daemon and for every front end.
///
/// A sensor that has never answered counts as `present`. A sensor that dies keeps its last answer.
package struct AudienceState: Equatable, Sendable {
    package enum Event: Sendable {
        case read(AudienceReading)
        /// The sensors have died, or have not answered in time.
        case sensorsFailed
        /// We have ended the sensors, since nothing depends on them for now.
        case sensorsStopped
        case screenLockChanged(isLocked: Bool)
    }

    /// Whether the first reading has come, or has been given up.
    package private(set) var isKnown: Bool = false
    private var last = AudienceReading()
    private var isScreenLocked = false

    package init() {}

    package var audience: Audience {
        if last.isShared == true { return .shared }
        if isScreenLocked || last.hasLocker { return .locked }
        return last.isIdle == true || last.isUndisturbed == true ? .idle : .present
    }

    /// Whether the user is there, and GNOME is known to show an ordinary banner.
    package var mayInterrupt: Bool {
        let isUnhindered = last.isUndisturbed == false && last.showsBanners == true
        return audience == .present && isUnhindered
    }

    /// Whether others may see the screen. That is assumed until the first reading.
    package var isSeenByOthers: Bool { !isKnown || audience == .shared }

    package mutating func handle(_ event: Event) {
        switch event {
        case .read(let reading):
            isKnown = true
            last.isShared = reading.isShared ?? last.isShared
            last.isIdle = reading.isIdle ?? last.isIdle
            last.isUndisturbed = reading.isUndisturbed ?? last.isUndisturbed
            last.showsBanners = reading.showsBanners
            last.hasLocker = reading.hasLocker
        case .sensorsFailed: isKnown = true
        case .sensorsStopped:
            isKnown = false
            last = AudienceReading()
        case .screenLockChanged(let isLocked): isScreenLocked = isLocked
        }
    }
}
