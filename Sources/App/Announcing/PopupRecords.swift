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
        (failures[.shownPopups] ?? failures[.tally])?.at("a restart could repeat a popup")
    }

    func loadShownPopups() -> ShownPopups {
        if let text = read(.shownPopups) { return ShownPopups(text: text, restartingAt: WallClock.reading) }
        // Even empty, it tells the next daemon that there was one before.
        rewrite(.shownPopups, text: "")
        return ShownPopups()
    }

    func loadTally() -> DailyTally { DailyTally(text: read(.tally) ?? "") }

    func extend(_ record: PopupRecord, lines: String) {
        let path = path(of: record)
        attempt(record) { () throws(Failure) in
            do throws(Failure) {
                try Files.append(Array(lines.utf8), to: path)
            } catch {
                // Its folder may have gone. Looking first would hold up every popup.
                if Files.exists(path) { throw error }
                try Files.save(Array(lines.utf8), to: path)
            }
        }
    }

    func rewrite(_ record: PopupRecord, text: String) {
        attempt(record) { () throws(Failure) in try Files.save(Array(text.utf8), to: path(of: record)) }
    }

    private func read(_ record: PopupRecord) -> String? {
        var bytes: [UInt8]?
        attempt(record) { () throws(Failure) in
            bytes = try Files.readIfPresent(path(of: record), limit: Limits.importBytes)
        }
        return bytes.map { String(decoding: $0, as: UTF8.self) }
    }

    private func path(of record: PopupRecord) -> String {
        record == .shownPopups ? locations.shownPopups : locations.dailyTally
    }

    private func attempt(_ record: PopupRecord, _ work: () throws(Failure) -> Void) {
        do {
            try work()
            failures[record] = nil
        } catch { failures[record] = error }
    }
}
