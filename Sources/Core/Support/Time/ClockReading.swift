/// What the machine's three clocks read at one instant. Together they tell a sleep from a clock step.
package struct ClockReading: Equatable, Sendable {
    /// Whole Unix seconds. This one can be set, in either direction.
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
