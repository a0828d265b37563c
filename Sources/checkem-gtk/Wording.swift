import Basics
import Gets
import Platform

extension String {
    var capitalised: String { prefix(1).uppercased() + dropFirst() }

    /// A message in the command's voice, as a sentence. One that starts with a file's name keeps its case.
    var sentence: String {
        let isFileName = prefix { $0 != " " }.contains { "./".contains($0) }
        return (isFileName ? self : capitalised) + (last.map(".?!".contains) == true ? "" : ".")
    }
}

extension Failure {
    var sentences: String { [message, hint].compactMap { $0?.sentence }.joined(separator: " ") }
}

extension Tier {
    var title: String { rawValue.capitalised }
}

extension Family {
    var title: String {
        self == .custom ? "Your own" : String(rawValue.map { $0 == "-" ? " " : $0 }).capitalised
    }
}

extension LocalCalendar {
    /// "today at 14:32", "Friday at 09:05", "3 Mar 2027 at 18:00".
    func spoken(_ time: Int, now: Int = WallClock.now) -> String {
        let date =
            switch day(of: time) - day(of: now) {
            case -1: "yesterday"
            case 0: "today"
            case 1: "tomorrow"
            case 2...6: format(time, "%A")
            default: format(time, "%-d %b %Y")
            }
        return "\(date) at \(format(time, "%H:%M"))"
    }
}
