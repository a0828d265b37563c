import Platform
import Support

/// Until when popups are paused. It is a file, so that a pause holds whether the daemon is running or not.
package struct PauseFile: Sendable {
    package static let usualSeconds: Int = 3600
    package static let longestSeconds: Int = 366 * LocalCalendar.secondsPerDay

    private let file: StateFile<Int>

    package init(_ locations: Locations) { file = locations.file(.pause) }

    package var path: String { file.path }

    /// Nil if there is no pause at `now`.
    package func end(after now: Int) throws(Failure) -> Int? {
        guard file.exists else { return nil }
        guard let time = try? file.read(), Limits.times.contains(time) else {
            throw Failure(.badPause, ["path": Paths.abbreviated(path)])
        }
        return time > now ? time : nil
    }

    package func pause(until time: Int) throws(Failure) { try file.write(time) }

    package func resume() throws(Failure) { try file.remove() }
}
