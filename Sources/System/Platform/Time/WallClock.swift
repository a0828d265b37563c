import CLinux
import Glibc
import Support

package enum WallClock {
    /// How long before its second a popup may be prepared.
    package static let headStartMilliseconds: Int = 4

    /// The time in whole Unix seconds.
    package static var now: Int { milliseconds / 1000 }

    package static var milliseconds: Int { max(0, read(CLOCK_REALTIME)) }

    /// The monotonic clock, for measuring how long something takes.
    package static var monotonicMilliseconds: Int { read(CLOCK_MONOTONIC) }

    /// The seconds since the machine started, sleep included. Nobody can set them.
    package static var uptime: Int { uptimeMilliseconds / 1000 }

    static var uptimeMilliseconds: Int { read(CLOCK_BOOTTIME) }

    package static var reading: ClockReading { reading(at: now) }

    /// The other clocks as they are, with this time in place of the wall clock's.
    package static func reading(at time: Int) -> ClockReading {
        let awake = read(CLOCK_MONOTONIC)
        let uptime = read(CLOCK_BOOTTIME)
        return ClockReading(time: time, uptime: uptime / 1000, slept: (uptime - awake) / 1000)
    }

    /// Whether the kernel believes that something keeps the clock right; nil if it will not say.
    package static var isSynchronised: Bool? {
        var state = timex()
        // The bound that timedatectl uses: the error grows to 16 seconds once nothing corrects it.
        return adjtimex(&state) < 0 ? nil : state.maxerror < 16_000_000
    }

    /// Returns at that Unix second, even if the machine sleeps or the clock is set meanwhile.
    package static func sleep(until time: Int) {
        var deadline = timespec(tv_sec: time, tv_nsec: 0)
        while clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &deadline, nil) == EINTR {}
    }

    /// Blocks until the next second begins, if that is within the head start.
    package static func waitOutHeadStart() {
        var now = timespec()
        clock_gettime(CLOCK_REALTIME, &now)
        var rest = timespec(tv_sec: 0, tv_nsec: 1_000_000_000 - now.tv_nsec)
        guard rest.tv_nsec <= headStartMilliseconds * 1_000_000 else { return }
        while nanosleep([rest], &rest) != 0 && errno == EINTR {}
    }

    private static func read(_ clock: clockid_t) -> Int {
        var reading = timespec()
        clock_gettime(clock, &reading)
        return reading.tv_sec * 1000 + reading.tv_nsec / 1_000_000
    }
}
