/// Every key that the lock has had. A key is never taken out: it lies under a later one, or is retired.
package struct KeyRing: Sendable {
    /// What has become of a key, the most useful first.
    package enum Standing: Comparable, Sendable {
        case live
        /// The lock was turned off with the password.
        case retired
        /// The lock was given up, perhaps by somebody else.
        case abandoned
    }

    package struct Entry: Sendable {
        package let path: String
        package let id: String
        package let standing: Standing
        /// Nil if the item is damaged.
        package let wrapped: WrappedKey?

        package init(path: String, id: String, standing: Standing, wrapped: WrappedKey?) {
            self.path = path
            self.id = id
            self.standing = standing
            self.wrapped = wrapped
        }

        /// Whether its password leads to that key. An item of version 1 names none, so any old key may be meant.
        package func holds(key: String?) -> Bool {
            let earlier = wrapped?.earlierIDs ?? []
            guard let key else { return wrapped?.isVersion1 == true || !earlier.isEmpty }
            return key == id || earlier.contains(key)
        }
    }

    /// The entries whose passwords count. Several are live only after two machines have each made one.
    package let current: [Entry]
    /// The entries whose keys lie under a later one. Their passwords open nothing.
    package let replaced: [Entry]

    package init(_ entries: [Entry]) {
        let earlier = Set(entries.flatMap { $0.wrapped?.earlierIDs ?? [] })
        current = entries.filter { !earlier.contains($0.id) }
        replaced = entries.filter { earlier.contains($0.id) }
    }

    /// The lock is on while there is one of these.
    package var live: [Entry] { current.filter { $0.standing == .live } }
    /// Whether the lock is on, and no password could open it.
    package var isDamaged: Bool { !live.isEmpty && live.allSatisfy { $0.wrapped == nil } }

    /// The keys, with all the earlier ones that lie under them.
    package func expanding(_ keys: KeysByID) -> KeysByID {
        var all = keys
        for entry in current {
            guard let key = keys[entry.id], let wrapped = entry.wrapped else { continue }
            all.merge(wrapped.earlierKeys(under: key)) { known, _ in known }
        }
        return all
    }

    /// The terms of each live key among these.
    package func terms(under keys: KeysByID) -> [LockTerms] {
        live.compactMap { entry in keys[entry.id].flatMap { entry.wrapped?.terms(under: $0) } }
    }
}
