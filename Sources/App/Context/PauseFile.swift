import Platform
import Support

/// Until when popups are paused. It is a file, so that a pause holds whether the daemon is running or not.
package struct PauseFile: Sendable {
    package static let usualSeconds: Int = 3600
    package static let longestSeconds: Int = 366 * LocalCalendar.secondsPerDay

    package let path: String

    init(_ locations: Locations) { path = locations.pause }

    /// Nil if there is no pause at `now`.
    package func end(after now: Int) throws(Failure) -> Int? {
        guard let bytes = try Files.readIfPresent(path, limit: 64) else { return nil }
        guard let time = Int(String(decoding: bytes, as: UTF8.self).trimmed), Limits.times.contains(time)
        else {
            throw Failure("\(Paths.abbreviated(path)) does not hold a time, so popups are not paused")
        }
        return time > now ? time : nil
    }

    package func pause(until time: Int) throws(Failure) {
        try Files.save(Array("\(time)\n".utf8), to: path)
    }

    package func resume() throws(Failure) { try Files.remove(path) }
}
