import Basics
import Catches
import Config
import Desktop
import Gets
import OTP
import Platform
import Terminal
import Vault

/// A code that the user has asked for.
struct TakenCode {
    /// A HOTP code never expires, but should not lie on the clipboard for ever.
    private static let hotpSeconds = 60

    let code: String
    private let account: Account
    private let window: Range<Int>

    /// Spends a HOTP account's counter.
    init(of account: Account, at time: Int, in vault: Vault) throws {
        let isCounted = account.credential.scheme == .hotp
        self.account = account
        code = isCounted ? try vault.spendCode(id: account.id) : try account.code(at: time)
        window =
            isCounted ? WallClock.now..<WallClock.now + Self.hotpSeconds : account.credential.window(at: time)
    }

    /// Returns the seconds until it is cleared, by a process that stays behind for that.
    func copy() throws(Failure) -> Int {
        // A code that is already over was asked for on purpose, and gets the time to be pasted.
        let until =
            window.upperBound > WallClock.now ? window.upperBound : WallClock.now + account.credential.period
        try Clipboard().copy(code)
        let holder = [
            Paths.ownProgram("checkem") ?? "checkem", HoldClipboard.command.name, "--until", "@\(until)",
        ]
        try Subprocess.launch(holder, input: Array(code.utf8))
        return until - WallClock.now
    }

    /// Using a live GET collects it. Returns its kind if it was new to the collection.
    func collect(into vault: Vault, config: Config) throws -> Kind? {
        guard account.credential.canHaveGets, window.contains(WallClock.now),
            let kind = config.enabledKinds.first(where: { $0.contains(code) })
        else { return nil }
        let get = Get(account: account, time: window.lowerBound, code: code, kind: kind)
        return try vault.collect([Catch(get)]).isEmpty ? nil : kind
    }
}
