import Accounts
import Gets
import Support
import Vault

/// A code that the user has asked for.
package struct TakenCode: Sendable {
    /// A HOTP code never expires, but should not lie on the clipboard for ever.
    private static let hotpSeconds = 60

    package let account: Account
    package let code: String
    private let window: Range<Int>

    /// For an account that is not HOTP, which needs no keyring.
    package init(timed account: Account, at time: Int) throws(Failure) {
        self.account = account
        code = try account.code(at: time)
        window = account.credential.window(at: time)
    }

    /// Spends a HOTP account's counter, for which `time` must be the present.
    package init(of account: Account, at time: Int, in vault: Vault) throws {
        guard account.credential.scheme == .hotp else {
            self = try TakenCode(timed: account, at: time)
            return
        }
        self.account = account
        code = try vault.spendCode(of: account)
        window = time..<time + Self.hotpSeconds
    }

    /// Nil for a HOTP code, which never expires.
    package var expiry: Int? { account.credential.scheme == .hotp ? nil : window.upperBound }

    /// A HOTP code needs no mark, since each is new.
    package func mark(in marks: TakenMarks, now: Int) throws(Failure) {
        if let expiry, expiry > now { try marks.mark(account, at: window.lowerBound, now: now) }
    }

    /// When to take it off the clipboard. A code that is already over was asked for
    /// on purpose, and gets the time to be pasted.
    package func clearingTime(copiedAt now: Int) -> Int {
        let expiry = window.upperBound > now ? window.upperBound : now + account.credential.period
        return ClipboardStay.clearingTime(expiry: expiry, copiedAt: now)
    }

    /// The GET that it is, while it is live.
    package func liveGet(by judge: GetJudge, now: Int) throws(Failure) -> Get? {
        window.contains(now) ? try judge.get(of: account, at: now) : nil
    }

    /// Using a live GET collects it. Nil unless it was new to the collection.
    package func collect(into vault: Vault, by judge: GetJudge, now: Int) throws -> Reward? {
        guard let get = try liveGet(by: judge, now: now) else { return nil }
        return try vault.collect([get], now: now).first?.reward
    }
}
