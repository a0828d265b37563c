import Desktop
import Schedule

extension Notification {
    package init(_ popup: Popup) {
        self.init(
            id: popup.id, summary: popup.title, lines: popup.body, expiry: popup.expiry,
            playsSound: popup.playsSound)
        prominence = popup.announcement.isQuiet ? .quiet : popup.isMinor ? .minor : .usual
        switch popup.announcement {
        case .status: isTransient = popup.expiry != nil
        case .headsUp: isTransient = true
        case .get, .more, .away, .lockedGet: break
        }
    }
}
