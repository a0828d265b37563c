import CLinux
import Glibc
import Support

package enum WallClock {
    /// The time in whole Unix seconds.
    package static var now: Int { milliseconds / 1000 }

    package static var milliseconds: Int { max(0, read(CLOCK_REALTIME)) }

    /// The monotonic clock, for measuring how long something takes.
    package static var monotonicMilliseconds: Int { read(CLOCK_MONOTONIC) }

    /// The seconds since the machine started, sleep included. Nobody can set them.
    package static var uptime: Int { uptimeMilliseconds / 1000 }

    static var uptimeMilliseconds: Int { read(CLOCK_BOOTTIME) }

    package static var reading: ClockReading {
        let awake = read(CLOCK_MONOTONIC)
        let uptime = read(CLOCK_BOOTTIME)
        return ClockReading(time: now, uptime: uptime / 1000, slept: (uptime - awake) / 1000)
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

    private static func read(_ clock: clockid_t) -> Int {
        var reading = timespec()
        clock_gettime(clock, &reading)
        return reading.tv_sec * 1000 + reading.tv_nsec / 1_000_000
    }
}
