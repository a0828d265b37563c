import Config
import Gets
import OTP
import Vault

/// A GET that is in the collection now.
package struct Collected: Sendable {
    package let get: Get
    /// False if it was there before.
    package let isNew: Bool
}

extension Vault {
    package func collect(_ gets: [Get], now: Int) throws -> [Collected] {
        guard !gets.isEmpty else { return [] }
        let new = Set(try addCatches(gets.map(Catch.init), now: now))
        return gets.map { Collected(get: $0, isNew: new.contains(Catch($0))) }
    }

    package func collectLiveGets(of accounts: [Account], under rules: Rules, now: Int) throws -> [Collected] {
        try collect(accounts.compactMap { try rules.table.get(of: $0, at: now) }, now: now)
    }

    /// Takes in saved catches, and returns how many were new.
    package func merge(_ catches: [Catch], now: Int) throws -> Int {
        try prepare()
        return try addCatches(catches, now: now).count
    }
}
