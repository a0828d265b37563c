import Config
import Gets
import OTP
import Platform
import Support
import Vault

/// A code that the user has asked for.
package struct TakenCode: Sendable {
    /// However long a code is good for, it does not lie on the clipboard longer than this.
    package static let longestOnClipboard: Int = 300
    /// A HOTP code never expires, but should not lie on the clipboard for ever.
    private static let hotpSeconds = 60

    package let code: String
    private let account: Account
    private let window: Range<Int>

    /// For an account that is not HOTP, which needs no keyring.
    package init(timed account: Account, at time: Int) throws(Failure) {
        self.account = account
        code = try account.code(at: time)
        window = account.credential.window(at: time)
    }

    /// Spends a HOTP account's counter.
    package init(of account: Account, at time: Int, in vault: Vault) throws {
        guard account.credential.scheme == .hotp else {
            self = try TakenCode(timed: account, at: time)
            return
        }
        self.account = account
        code = try vault.spendCode(id: account.id)
        window = WallClock.now..<WallClock.now + Self.hotpSeconds
    }

    /// When to take it off the clipboard, if it is copied now. A code that is already over was asked for
    /// on purpose, and gets the time to be pasted.
    package var clearingTime: Int {
        let now = WallClock.now
        let seconds = window.upperBound > now ? window.upperBound - now : account.credential.period
        return now + min(seconds, Self.longestOnClipboard)
    }

    /// The GET that it is, while it is live.
    package func liveGet(under config: Config) -> Get? {
        guard account.credential.canHaveGets, window.contains(WallClock.now) else { return nil }
        return config.enabledKinds.first { $0.contains(code) }
            .map { Get(account: account, time: window.lowerBound, code: code, kind: $0) }
    }

    /// Using a live GET collects it. Returns its kind if it was new to the collection.
    package func collect(into vault: Vault, config: Config) throws -> Kind? {
        guard let get = liveGet(under: config) else { return nil }
        return try vault.collect([Catch(get)]).isEmpty ? nil : get.kind
    }
}
