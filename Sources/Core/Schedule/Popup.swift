import Accounts
import Config
import Gets
import Identity
import Support

/// An announcement in words. They are plain text, and whoever shows them escapes them.
///
/// GNOME runs the lines together and shows only their start, and mako shows three. So what matters most
/// comes first, and each line ends as a sentence does.
package struct Popup: Equatable, Sendable {
    /// The state that decides what a popup says, and how much it may reveal.
    struct Context {
        let config: Config
        let isScreenLocked: Bool
        let calendar: LocalCalendar
        let accounts: [Account]
        let caught: CaughtCodes
        let now: Int
    }

    package let announcement: Announcement
    package private(set) var title: Message = "GET!"
    package private(set) var body: [Message] = []
    package let playsSound: Bool
    /// Whether it must leave the banner to a rarer GET.
    package let isMinor: Bool
    /// The time to take it down, or nil to leave that to the user.
    package let expiry: Int?
    /// The GET that a click collects. It is nil on a locked screen, where anybody could click.
    package private(set) var catchable: KeylessGet?
    /// The id of the account that a click on a heads-up goes to.
    package private(set) var comingAccount: String?
    /// The kind whose badge it shows.
    package private(set) var badge: Kind?

    /// Whether it is rare enough for its banner to stay while the code is live.
    package var isEvent: Bool { catchable?.kind.tier == .ultraRare && !isMinor }

    package var id: UInt64 { announcement.id }

    init(_ showing: Outbox.Showing, for context: Context, isRevision: Bool = false) {
        announcement = showing.announcement
        isMinor = showing.isMinor
        expiry = showing.stay?.upperBound
        playsSound = context.config.notify.sound && !isRevision && !isMinor && !announcement.isStatus
        let isLocked = context.isScreenLocked
        switch announcement {
        case .get(let get): if !isLocked { describe(get, companions: showing.companions, context) }
        case .lockedGet: body = ["Click to unlock, and check 'em."]
        case .headsUp(let get):
            title = "A GET is coming"
            body = ["Time to find a login page."]
            comingAccount = isLocked ? nil : get.accountID
        case .more(let count, _):
            title =
                isLocked
                ? "More GETs!"
                : Message("And {count} more GET!", plural: "And {count} more GETs!", ["count": count])
            body = ["\"checkem collect\" catches them all."]
        case .away(let missed):
            title = "While you were away"
            body = [
                Message(
                    "You missed {count} ultra-rare GET.", plural: "You missed {count} ultra-rare GETs.",
                    ["count": missed.count])
            ]
            if context.config.showsGets { body += missed.rarest.map { Self.line(forMissed: $0, context) } }
        case .status(let popup):
            title = isLocked && popup.badge != nil ? Message("{app}", ["app": Product.name]) : popup.title
            body = popup.body
            badge = isLocked ? nil : popup.badge
        }
        if isLocked { body = ["Unlock to check 'em"] }
    }

    private mutating func describe(_ get: KeylessGet, companions: Int, _ context: Context) {
        catchable = get
        let left = get.expiry - context.now
        let timeLeft: any MessageValue =
            left < 90 ? Message("{seconds} s", ["seconds": left]) : Message.duration(seconds: Double(left))
        var asides: [Message] = context.caught.isEmpty ? ["Click to catch it."] : []
        if companions > 0 {
            asides.append(
                Message("With {count} more GET.", plural: "With {count} more GETs.", ["count": companions]))
        }
        guard context.config.showsGets else {
            body = [
                (["Check 'em!"] + asides).paragraph,
                Message("This code is good for {time}.", ["time": timeLeft]),
            ]
            return
        }
        let novelty: Message =
            switch context.caught.reward(for: get.code, of: get.kind).gain {
            case .kind: "{account}: new kind!"
            case .code: "{account}: new code!"
            case .set: "{account}: completes the set!"
            case .nothing: "{account}: caught before."
            }
        let remark = get.kind.significance(of: get.code) ?? get.kind.catchphrase
        title = Message("{code} {title}", ["code": get.code, "title": get.kind.headline])
        badge = get.kind
        body = [
            ([novelty.with(["account": .message(get.accountLabel)])] + asides).paragraph,
            remark.withFullStop,
            Message(
                "{odds}, good for {time}.", ["odds": context.accounts.chance(of: get.kind), "time": timeLeft]),
        ]
    }

    /// Puts whole sentences on one line.
    private static func line(forMissed get: KeylessGet, _ context: Context) -> Message {
        // Translators: this is a weekday and a time, as a pattern of strftime.
        let time = context.calendar.message(get.time, "%a %H:%M")
        return Message(
            "{code} {kind}: {account}, {time}.",
            ["code": get.code, "kind": get.kind.label, "account": get.accountLabel, "time": time])
    }
}
