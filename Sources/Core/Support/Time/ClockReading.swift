/// What the machine's three clocks read at one instant. Together they tell a sleep from a clock step.
package struct ClockReading: Equatable, Sendable {
    /// The wall clock in whole Unix seconds. It can be set forwards or backwards.
    package let time: Int
    /// Seconds since boot, sleep included.
    package let uptime: Int
    /// Seconds spent in suspend since boot.
    package let slept: Int

    package init(time: Int, uptime: Int, slept: Int = 0) {
        self.time = time
        self.uptime = uptime
        self.slept = slept
    }
}
