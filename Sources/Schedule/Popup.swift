import Basics
import Config
import Gets

/// A notice in words. They are plain text, and whoever shows them escapes them.
package struct Popup: Equatable, Sendable {
    /// What decides how much a popup may say.
    struct Audience {
        let notify: Notify
        let isScreenLocked: Bool
        let calendar: LocalCalendar
    }

    package let notice: Notice
    package private(set) var summary: String = "GET!"
    package private(set) var lines: [String] = []
    package let playsSound: Bool
    /// The GET that a click collects. Nobody may click for a locked screen's owner.
    package private(set) var catchable: Sighting?

    package var id: UInt64 { notice.id }
    /// When it must go; nil leaves that to the user.
    package var expiry: Int? { notice.sighting?.expiry }

    init(_ notice: Notice, for audience: Audience, now: Int, silent: Bool = false) {
        self.notice = notice
        playsSound = audience.notify.sound && !silent
        let isLocked = audience.isScreenLocked
        let showsCode = audience.notify.showCode
        let unlock = "Unlock to check 'em"
        switch notice {
        case .get where isLocked: lines = [unlock]
        case .get(let get):
            let left = get.expiry - now
            let validity = "good for \(left < 90 ? "\(left) s" : spoken(seconds: Double(left)))"
            catchable = get
            if showsCode {
                summary = get.kind.title
                lines = ["\(get.kind.cheer): \(get.code)", get.kind.reading(of: get.code), get.accountTitle]
                    .compactMap { $0 }
                lines.append("\(get.kind.odds) · \(validity)")
            } else {
                lines = [get.accountTitle, "Check 'em: this code is \(validity)"]
            }
        case .headsUp(let get):
            summary = "A GET is coming"
            let time = audience.calendar.format(get.time, "%H:%M:%S")
            lines = isLocked ? [unlock] : ["\(get.accountTitle) at \(time)", "Time to find a login page"]
        case .more(let count, _):
            summary = isLocked ? "More GETs!" : "And \(count.counted("more GET"))!"
            lines = [isLocked ? unlock : "\"checkem collect\" catches them all"]
        case .away(let count, let rarest):
            summary = "While you were away"
            lines = isLocked ? [unlock] : Self.missed(count, rarest, for: audience)
        case .brokenConfig(let cause, let hasPrevious):
            summary = "gets.toml has a mistake"
            let effect =
                hasPrevious
                ? "The previous settings are still in effect" : "No GET is announced until it is mended"
            lines = isLocked ? [effect] : [cause, effect]
        }
    }

    private static func missed(_ count: Int, _ rarest: [Sighting], for audience: Audience) -> [String] {
        let named = rarest.map { get in
            let place = "\(get.accountTitle), \(audience.calendar.format(get.time, "%a %H:%M"))"
            return audience.notify.showCode ? "\(get.kind.displayName) \(get.code): \(place)" : place
        }
        return ["You slept through \(count.counted("ultra-rare GET"))"] + named
    }
}
