import Accounts
import Config
import Context
import Gets
import Helpers
import Names
import Support

/// Which code the user wants, and whether on the clipboard.
package struct CodeRequest: Sendable {
    /// Nil is now, once `freshness` is satisfied.
    package var time: Int?
    /// How many periods later.
    package var offset: Int = 0
    package let freshness: FreshnessRule
    package let copies: Bool

    package init(copies: Bool, freshness: FreshnessRule = FreshnessRule()) {
        self.copies = copies
        self.freshness = freshness
    }
}

/// A step of taking a code, for the front end to put into words.
package enum CodeEvent: Sendable {
    case waiting(seconds: Int)
    /// A HOTP code is spent by now, and must reach the user whatever fails later.
    case made(ShownCode)
    case copied(until: Int)
    case collected(Reward)
}

extension Context {
    /// Takes one code: waits for it, spends it, marks it, copies it, and collects it if it is a live GET.
    package func takeCode(
        of account: Account, among accounts: [Account], _ request: CodeRequest,
        tell: (CodeEvent) throws -> Void
    ) throws {
        // No code may be spent on a clipboard that is not there.
        if request.copies { try Clipboard.check() }
        let credential = account.credential
        let time =
            try (request.time ?? wait(for: request.freshness, of: account, tell: tell)) + request.offset
            * credential.period
        guard time >= 0 else { throw Failure("there are no codes before 1970") }
        try checkMayShowCodes(of: [account], at: time)
        let digits = try credential.scheme == .hotp ? vault.spendCode(of: account) : account.code(at: time)
        let code = ShownCode(digits, of: credential, at: time)
        try tell(.made(code))
        if let copy = try handOver(code, copying: request.copies) {
            try tell(.copied(until: copy.clearingTime))
        }
        guard code.validity?.contains(now) == true,
            let get = try Rules(config()).judge(among: accounts, in: .system()).get(of: account, at: time)
        else { return }
        let reward: Reward?
        do { reward = try vault.collect([get], now: now).first?.reward } catch {
            return warn(Failure(error).at("this code is a GET, but it was not collected"))
        }
        if let reward { try tell(.collected(reward)) }
    }

    /// A code beyond the next is a future second factor, and needs the lock's password.
    package func checkMayShowCodes(of accounts: [Account], at time: Int) throws {
        guard accounts.contains(where: { $0.credential.step(at: time) > $0.credential.step(at: now) + 1 })
        else { return }
        try vault.lock.requirePassword()
    }

    /// Remembers that the user has a code, and copies it if they want. A popup's Copy begins here.
    package func handOver(_ code: ShownCode, copying: Bool) throws(Failure) -> Clipboard.Copy? {
        do {
            if let validity = code.validity, validity.upperBound > now {
                _ = try marks.mark(code.fingerprint, until: validity.upperBound, now: now)
            }
            try RecentUse(locations).note(code.fingerprint)
        } catch {
            warn(error.at("cannot note that this code was taken"))
        }
        return copying ? try Clipboard.copy(code.digits, until: code.clearingTime(copiedAt: now)) : nil
    }

    private var marks: TakenMarks { TakenMarks(locations) }

    private func wait(for rule: FreshnessRule, of account: Account, tell: (CodeEvent) throws -> Void) throws
        -> Int
    {
        while true {
            let now = now
            guard let time = try rule.timeToWaitFor(account, now: now, marks: marks) else { return now }
            try tell(.waiting(seconds: time - now))
            clock.sleep(time)
            try vault.lock.requireOpen()
        }
    }
}
