import Access

/// Decides which announcements may be shown at one moment. The others wait for as long as they are timely.
struct PopupGate: Equatable {
    let audience: Audience
    let isPaused: Bool
    /// How many more GETs may pop up today; nil without `daily-best`.
    let room: Int?

    /// Whether the owner would be shown a GET, with its digits.
    var isInFullView: Bool { audience == .present || audience == .idle && room == nil }

    func admits(_ announcement: Announcement) -> Bool {
        guard audience != .shared else { return false }
        if announcement.isQuiet { return !isPaused }
        if announcement.isStatus { return true }
        guard !isPaused else { return false }
        guard let room else { return true }
        return audience == .present && (room > 0 || !announcement.comesFromHorizon)
    }
}
