import Gets

/// The live GETs that can be claimed later if they expire uncaught. It holds no code, so it outlasts a closing of the lock.
struct Uncaught {
    private struct Entry {
        let get: MissedGet
        let fingerprint: UInt64?
        let expiry: Int
    }

    /// By their marks.
    private var entries: [UInt64: Entry] = [:]

    var nextExpiry: Int? { entries.values.map(\.expiry).min() }

    mutating func add(_ get: KeylessGet) {
        entries[get.mark] = Entry(
            get: MissedGet(account: get.accountID, time: get.time), fingerprint: get.shown.fingerprint,
            expiry: get.expiry)
    }

    mutating func add(_ get: LockedGet) {
        entries[get.mark] =
            entries[get.mark]
            ?? Entry(get: MissedGet(account: nil, time: get.time), fingerprint: nil, expiry: get.expiry)
    }

    mutating func drop(in caught: CaughtCodes) {
        entries = entries.filter { !caught.contains(time: $1.get.time, fingerprint: $1.fingerprint) }
    }

    /// Nothing is given out while it is live, since the time of a live GET tells much of its code.
    mutating func takeExpired(at time: Int) -> [MissedGet] {
        let expired = entries.filter { $0.value.expiry <= time }
        for mark in expired.keys { entries[mark] = nil }
        return expired.values.map(\.get)
    }
}
