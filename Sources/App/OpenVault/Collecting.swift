import Access
import Config
import Context
import Gets
import Names
import Platform
import Support
import Vault

/// A GET whose code is valid now.
package struct LiveGet: Sendable {
    package let account: AccountInfo
    package let expiry: Int
    /// Its code and its kind; nil on a shared screen.
    package let shown: KeylessGet?
    fileprivate let get: KeylessGet

    package func isIn(_ caught: CaughtCodes) -> Bool { caught.contains(get.entry) }
}

extension OpenVault {
    /// The GETs that are live now, or were at an earlier `time`, in list order.
    package func liveGets(under rules: Rules, at time: Int? = nil) throws -> [LiveGet] {
        let judge = rules.judge(among: try contents(for: .code, to: .elsewhere).accounts, in: .system())
        let gets = try judge.liveGets(at: min(time ?? now, now))
        let isShown = !gets.isEmpty && allows(.code)
        return gets.map {
            let get = KeylessGet($0)
            return LiveGet(account: $0.account.info, expiry: get.expiry, shown: isShown ? get : nil, get: get)
        }
    }

    /// The catches as they may be drawn: on a shared screen without their accounts, and without codes that are valid.
    package func listing(of catches: [Catch]) -> [Catch] {
        allows(.code) ? catches : catches.expired(at: now, among: accounts).map(\.anonymous)
    }
}

extension Context {
    package func collection() throws -> Loaded<CatchCollection> { try vault.collection() }

    /// The reward for each, or nil for one that was in the collection before.
    package func collect(_ gets: [LiveGet]) throws -> [Reward?] { try collect(gets.map(\.get)) }

    package func collect(_ gets: [KeylessGet]) throws -> [Reward?] {
        guard !gets.isEmpty else { return [] }
        var caught = CaughtCodes(try vault.collection().value.catches)
        let new = Set(try vault.addCatches(gets.map(\.entry), now: now))
        return gets.map { get in
            guard new.contains(get.entry) else { return nil }
            defer { caught.insert(get.entry) }
            return caught.reward(for: get.code, of: get.kind)
        }
    }

    /// A practice GET counts only as the very first catch. Nil if there are others.
    package func collect(practice get: KeylessGet) throws -> Reward? {
        try vault.prepare()
        return try vault.collection().value.catches.isEmpty ? collect([get])[0] : nil
    }

    /// Those of `catches` whose codes no site would take any more.
    package func shareable(_ catches: [Catch]) throws -> [Catch] {
        catches.expired(at: now, among: try vault.accounts().value + vault.accounts(.removed).value)
    }

    /// Takes in saved catches, and returns how many were new.
    package func merge(_ catches: [Catch]) throws -> Int {
        try vault.prepare()
        return try vault.addCatches(catches, now: now).count
    }
}
