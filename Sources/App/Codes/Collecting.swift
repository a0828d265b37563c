import Gets
import Vault

/// A GET that is in the collection now.
package struct Collected: Sendable {
    package let get: Get
    /// Nil if it was there before.
    package let reward: Reward?
}

extension Vault {
    package func collect(_ gets: [Get], now: Int) throws -> [Collected] {
        zip(gets, try collect(gets.map { (Catch($0), $0.kind) }, now: now)).map(Collected.init)
    }

    /// The reward for each, or nil for one that was in the collection before.
    package func collect(_ catches: [(entry: Catch, kind: Kind)], now: Int) throws -> [Reward?] {
        guard !catches.isEmpty else { return [] }
        var caught = CaughtCodes(try collection().value.catches)
        let new = Set(try addCatches(catches.map(\.entry), now: now))
        return catches.map { entry, kind in
            guard new.contains(entry) else { return nil }
            defer { caught.insert(entry) }
            return caught.reward(for: entry.code, of: kind)
        }
    }

    /// A practice GET counts only as the very first catch. Nil if there are others.
    package func collect(practice entry: Catch, as kind: Kind, now: Int) throws -> Reward? {
        try prepare()
        return try collection().value.catches.isEmpty ? collect([(entry, kind)], now: now)[0] : nil
    }

    /// Those of `catches` whose codes no site would take any more.
    package func shareable(_ catches: [Catch], now: Int) throws -> [Catch] {
        catches.expired(at: now, among: try accounts().value + accounts(.removed).value)
    }

    /// Takes in saved catches, and returns how many were new.
    package func merge(_ catches: [Catch], now: Int) throws -> Int {
        try prepare()
        return try addCatches(catches, now: now).count
    }
}
