import Platform
import Schedule
import Support

/// Keeps the planner's records across restarts. Losing one could repeat a popup, which is no reason to stop.
@MainActor
package final class PopupRecords {
    /// The last failure of each record, until it is written again.
    private var failures: [PopupRecord: Failure] = [:]
    private let locations: Locations

    package init(_ locations: Locations) { self.locations = locations }

    package var fault: Failure? {
        (failures[.shownPopups] ?? failures[.tally])?.at(.mayRepeatPopup)
    }

    func loadShownPopups() -> ShownPopups {
        if let text = read(.shownPopups) { return ShownPopups(text: text, restartingAt: WallClock.reading) }
        // An empty file is written, so that the next daemon knows that it is a restart.
        rewrite(.shownPopups, text: "")
        return ShownPopups()
    }

    func loadTally() -> DailyTally { DailyTally(text: read(.tally) ?? "") }

    func extend(_ record: PopupRecord, lines: String) {
        attempt(record) { file throws(Failure) in try file.append(lines) }
    }

    func rewrite(_ record: PopupRecord, text: String) {
        attempt(record) { file throws(Failure) in try file.write(text) }
    }

    private func read(_ record: PopupRecord) -> String? {
        var text: String?
        attempt(record) { file throws(Failure) in text = try file.read() }
        return text
    }

    private func attempt(_ record: PopupRecord, _ work: (StateFile<String>) throws(Failure) -> Void) {
        do {
            try work(locations.file(record == .shownPopups ? .shownPopups : .dailyTally))
            failures[record] = nil
        } catch { failures[record] = error }
    }
}
