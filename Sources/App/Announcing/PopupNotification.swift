import Desktop
import Schedule

extension Notification {
    package init(_ popup: Popup) {
        self.init(
            id: popup.id, summary: popup.summary, lines: popup.lines, expiry: popup.expiry,
            playsSound: popup.playsSound)
        isMinor = popup.isMinor
        if case .status = popup.announcement { isTransient = popup.expiry != nil }
    }
}
