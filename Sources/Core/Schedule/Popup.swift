import Accounts
import Config
import Gets
import Support

/// An announcement in words. They are plain text, and whoever shows them escapes them.
///
/// GNOME runs the lines together and shows only their start, and mako shows three. So what matters most
/// comes first, and each line ends as a sentence does.
package struct Popup: Equatable, Sendable {
    /// What decides what a popup says, and how much it may.
    struct Context {
        let config: Config
        let isScreenLocked: Bool
        let calendar: LocalCalendar
        let accounts: [Account]
        let caught: CaughtCodes
        let now: Int
    }

    private static let unlock = "Unlock to check 'em"

    package let announcement: Announcement
    package private(set) var summary: String = "GET!"
    package private(set) var lines: [String] = []
    package let playsSound: Bool
    /// It must not take the banner from a rarer GET.
    package let isMinor: Bool
    /// When it must go; nil leaves that to the user.
    package let expiry: Int?
    /// The GET that a click collects. Nobody may click for a locked screen's owner.
    package private(set) var catchable: KeylessGet?
    /// The id of the account that a click on a heads-up goes to.
    package private(set) var comingAccount: String?
    /// The kind whose badge it shows.
    package private(set) var badge: Kind?

    package var id: UInt64 { announcement.id }

    init(_ showing: Outbox.Showing, for context: Context, isRevision: Bool = false) {
        announcement = showing.announcement
        isMinor = showing.isMinor
        expiry = showing.stay?.upperBound
        playsSound = context.config.notify.sound && !isRevision && !isMinor && !announcement.isStatus
        let isLocked = context.isScreenLocked
        switch announcement {
        case .get where isLocked: lines = [Self.unlock]
        case .lockedGet: lines = [isLocked ? Self.unlock : "Click to unlock, and check 'em."]
        case .get(let get): tell(of: get, companions: showing.companions, context)
        case .headsUp(let get):
            summary = "A GET is coming"
            lines = [isLocked ? Self.unlock : "Time to find a login page."]
            comingAccount = isLocked ? nil : get.accountID
        case .more(let count, _):
            summary = isLocked ? "More GETs!" : "And \(count.counted("more GET"))!"
            lines = [isLocked ? Self.unlock : "\"checkem collect\" catches them all."]
        case .away(let missed):
            summary = "While you were away"
            lines =
                isLocked
                ? [Self.unlock]
                : ["You missed \(missed.count.counted("ultra-rare GET"))."]
                    + (context.config.showsGets ? missed.rarest : []).map {
                        Self.line(forMissed: $0, context)
                    }
        case .status(let popup):
            summary = isLocked && popup.badge != nil ? Product.name : popup.summary
            lines = isLocked ? [Self.unlock] : popup.lines
            badge = isLocked ? nil : popup.badge
        }
    }

    private mutating func tell(of get: KeylessGet, companions: Int, _ context: Context) {
        catchable = get
        let left = get.expiry - context.now
        let validity = "good for \(left < 90 ? "\(left) s" : spoken(seconds: Double(left)))"
        let others = companions > 0 ? " With \(companions.counted("more GET"))." : ""
        let invitation = context.caught.isEmpty ? " Click to catch it." : ""
        guard context.config.showsGets else {
            lines = ["Check 'em!\(invitation)\(others)", "This code is \(validity)."]
            return
        }
        let novelty =
            switch context.caught.reward(for: get.code, of: get.kind).gain {
            case .kind: "new kind!"
            case .code: "new code!"
            case .set: "completes the set!"
            case .nothing: "caught before."
            }
        summary = "\(get.code) \(get.kind.title)"
        badge = get.kind
        lines = [
            "\(get.accountTitle): \(novelty)\(invitation)\(others)",
            (get.kind.meaning(of: get.code) ?? get.kind.cheer).withFullStop,
            "\(context.accounts.odds(of: get.kind)), \(validity).",
        ]
    }

    private static func line(forMissed get: KeylessGet, _ context: Context) -> String {
        "\(get.code) \(get.kind.displayName): \(get.accountTitle), \(context.calendar.format(get.time, "%a %H:%M"))."
    }
}

extension String {
    fileprivate var withFullStop: String { hasSuffix("…") ? self : self + "." }
}
