import Config
import Gets
import Support

/// An announcement in words. They are plain text, and whoever shows them escapes them.
package struct Popup: Equatable, Sendable {
    /// What decides how much a popup may say.
    struct Context {
        let notify: Notify
        let isScreenLocked: Bool
        let calendar: LocalCalendar
    }

    package let announcement: Announcement
    package private(set) var summary: String = "GET!"
    package private(set) var lines: [String] = []
    package let playsSound: Bool
    /// The GET that a click collects. Nobody may click for a locked screen's owner.
    package private(set) var catchable: Sighting?

    /// The kind whose badge it shows.
    package private(set) var badge: Kind?

    package var id: UInt64 { announcement.id }
    /// When it must go; nil leaves that to the user.
    package var expiry: Int? { announcement.sighting?.expiry }

    init(_ announcement: Announcement, for context: Context, now: Int, silent: Bool = false) {
        self.announcement = announcement
        playsSound = context.notify.sound && !silent
        let isLocked = context.isScreenLocked
        let showsCode = context.notify.showCode
        let unlock = "Unlock to check 'em"
        switch announcement {
        case .get where isLocked: lines = [unlock]
        case .get(let get):
            let left = get.expiry - now
            let validity = "good for \(left < 90 ? "\(left) s" : spoken(seconds: Double(left)))"
            catchable = get
            if showsCode {
                summary = get.kind.title
                badge = get.kind
                lines = ["\(get.kind.cheer): \(get.code)", get.kind.meaning(of: get.code), get.accountTitle]
                    .compactMap { $0 }
                lines.append("\(get.kind.odds) · \(validity)")
            } else {
                lines = [get.accountTitle, "Check 'em: this code is \(validity)"]
            }
        case .headsUp(let get):
            summary = "A GET is coming"
            let time = context.calendar.format(get.time, "%H:%M:%S")
            lines = isLocked ? [unlock] : ["\(get.accountTitle) at \(time)", "Time to find a login page"]
        case .more(let count, _):
            summary = isLocked ? "More GETs!" : "And \(count.counted("more GET"))!"
            lines = [isLocked ? unlock : "\"checkem collect\" catches them all"]
        case .away(let count, let rarest):
            summary = "While you were away"
            lines = isLocked ? [unlock] : Self.missed(count, rarest, for: context)
        case .brokenConfig(let cause, let hasPrevious):
            summary = "gets.toml has a mistake"
            let effect =
                hasPrevious
                ? "The previous settings are still in effect" : "No GET is announced until it is mended"
            lines = isLocked ? [effect] : [cause, effect]
        }
    }

    private static func missed(_ count: Int, _ rarest: [Sighting], for context: Context) -> [String] {
        let named = rarest.map { get in
            let place = "\(get.accountTitle), \(context.calendar.format(get.time, "%a %H:%M"))"
            return context.notify.showCode ? "\(get.kind.displayName) \(get.code): \(place)" : place
        }
        return ["You slept through \(count.counted("ultra-rare GET"))"] + named
    }
}
