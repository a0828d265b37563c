/// The pauses between tries of something that keeps failing. They double up to a bound, and never run out.
package struct Backoff: Equatable, Sendable {
    private let longest: Int
    private var pause: Int

    /// Takes the first and the longest pause, both in the same unit.
    package init(first: Int, longest: Int) {
        self.longest = longest
        pause = first
    }

    package mutating func next() -> Int {
        defer { pause = min(2 * pause, longest) }
        return pause
    }
}
