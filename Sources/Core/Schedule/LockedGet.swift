import Gets

/// A GET while the lock is closed: when it is valid, and nothing of its account, kind or digits.
package struct LockedGet: Equatable, Sendable {
    /// The mark of its `KeylessGet`, so that the daily tally counts the GET only once.
    let mark: UInt64
    package let time: Int
    let expiry: Int
    /// Whether it gets no popup, and is only to be claimed later.
    let isBeaten: Bool

    init(_ get: KeylessGet, isBeaten: Bool = false) {
        self.isBeaten = isBeaten
        mark = get.mark
        time = get.time
        expiry = get.expiry
    }
}
