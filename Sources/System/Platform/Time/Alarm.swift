import CLinux
import Glibc
import Support

/// One absolute `CLOCK_REALTIME` timerfd. It also rings when the clock is set or the machine resumes.
@MainActor
package final class Alarm {
    private var watch: Subscription?
    private let timer: Descriptor
    private let ring: MainLoop.Handler

    package init(ring: @escaping MainLoop.Handler) throws(Failure) {
        timer = try Descriptor(
            timerfd_create(CLOCK_REALTIME, CInt(TFD_CLOEXEC | TFD_NONBLOCK)), or: .cannotCreateTimer)
        self.ring = ring
        watch = MainLoop.whenReadable(timer.number) { [unowned self] in
            // Ring both when the timer expires and when a clock step cancels it. The owner checks the time
            // either way.
            var expirations: UInt64 = 0
            _ = read(timer.number, &expirations, 8)
            ring()
        }
    }

    /// Sets the alarm. Without a time it is armed for the far future, since only an armed timer reports clock
    /// steps.
    package func set(to time: Int?) throws(Failure) { try set(toMilliseconds: time.map { $0 * 1000 }) }

    package func set(toMilliseconds time: Int?) throws(Failure) {
        let milliseconds = max(1, time ?? Limits.times.upperBound * 1000)
        let deadline = timespec(tv_sec: milliseconds / 1000, tv_nsec: milliseconds % 1000 * 1_000_000)
        var setting = itimerspec(it_interval: timespec(), it_value: deadline)
        let flags = CInt(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
        guard timerfd_settime(timer.number, flags, &setting, nil) != 0 else { return }
        // The timer is armed, but the clock was set since it was last read.
        guard errno == ECANCELED else { throw .system(.cannotSetTimer) }
        MainLoop.post(ring)
    }
}
