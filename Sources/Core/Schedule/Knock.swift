/// A GET while the lock is closed: when it is valid, and nothing of its account, kind or digits.
package struct Knock: Equatable, Sendable {
    /// That of its `Sighting`, so that the day's count has it once.
    let mark: UInt64
    package let time: Int
    let expiry: Int

    init(_ sighting: Sighting) {
        mark = sighting.mark
        time = sighting.time
        expiry = sighting.expiry
    }
}
