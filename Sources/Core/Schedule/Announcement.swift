import Config
import Gets

/// Something to tell the user, before it is put into words.
package enum Announcement: Equatable, Sendable {
    case headsUp(KeylessGet)
    case get(KeylessGet)
    /// The GETs of one instant beyond the rarest few, of which `last` expires last.
    case more(count: Int, last: KeylessGet)
    case away(UnseenGets)
    case status(StatusPopup)
    case lockedGet(LockedGet)

    /// How many GETs one instant, or one absence, may name.
    static let mostNamed = 3
    private static let headsUpSeconds = 20

    /// The popup's id. A new popup replaces one with the same id. A GET's id differs from its heads-up's,
    /// since some servers sound only for a new popup. Each absence has its own, so that it replaces no unread
    /// one.
    var id: UInt64 {
        switch self {
        case .get(let get), .more(_, let get): get.mark
        case .headsUp(let get): get.mark ^ 1
        case .away(let missed): (missed.rarest.first?.mark ?? 0) ^ 2
        case .status(let popup): popup.subject.rawValue
        case .lockedGet(let get): get.mark ^ 3
        }
    }

    var isStatus: Bool { if case .status = self { true } else { false } }

    /// Whether it stays in the desktop's list without drawing the eye, and tells an onlooker nothing.
    package var isQuiet: Bool {
        if case .status(let popup) = self { popup.subject == .missed } else { false }
    }
    var isHeadsUp: Bool { if case .headsUp = self { true } else { false } }

    var isLockedGet: Bool { if case .lockedGet = self { true } else { false } }

    /// Whether it holds a code or an account, which a closed lock must not leave in memory.
    var isPrivate: Bool {
        if case .status(let popup) = self { return [.collecting, .phone].contains(popup.subject) }
        return !isLockedGet
    }

    var comesFromHorizon: Bool {
        switch self {
        case .get, .headsUp, .lockedGet: true
        case .more, .away, .status: false
        }
    }

    var keylessGet: KeylessGet? {
        switch self {
        case .headsUp(let get), .get(let get), .more(_, let get): get
        case .away, .status, .lockedGet: nil
        }
    }

    /// When it may be on the screen if it appears at `time`; nil leaves that to the user.
    func stay(from time: Int) -> Range<Int>? {
        if case .status(let popup) = self { return popup.expiry.map { 0..<$0 } }
        if case .lockedGet(let get) = self { return get.time..<get.expiry }
        guard case .headsUp(let get) = self else { return keylessGet.map { $0.time..<$0.expiry } }
        return time..<max(time, min(time + Self.headsUpSeconds, get.time))
    }

    func isTimely(at time: Int) -> Bool { stay(from: time)?.contains(time) ?? true }
}
