import Access
import Accounts
import Config
import Context
import Gets
import Helpers
import Names
import Support

/// Which code the user wants, and whether on the clipboard.
package struct CodeRequest: Sendable {
    /// The time of the code. Nil means now, or as soon as `freshness` is satisfied.
    package var time: Int?
    /// How many periods after `time` the code is.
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
    /// A HOTP code is spent by now, and must reach the user whatever fails later.
    case made(ShownCode)
    case copied(until: Int)
    /// The code was a HOTP code of a followed phone, which knows nothing of it.
    case phoneLeftBehind
    /// A kind can give its code away, so on a shared screen the reward is nil.
    case collected(Reward?)
}

extension Context {
    /// Takes one code: spends it, marks it, copies it, and collects it if it is a live GET. If the present code will not
    /// do, it stops with the time to wait for.
    package func takeCode(
        of account: AccountInfo, from open: OpenVault, _ request: CodeRequest,
        tell: (CodeEvent) throws -> Void
    ) throws {
        // The clipboard is checked first, so that no HOTP code is spent in vain.
        if request.copies { try Clipboard.check() }
        let now = now
        let time = (request.time ?? now) + request.offset * account.period
        guard time >= 0 else { throw Failure(.before1970) }
        let isSpent = account.scheme == .hotp
        let access = isSpent ? .code : AccessRequest.code(of: account, at: time, now: now)
        let contents = try open.contents(for: access, to: access == .code ? .elsewhere : .screen)
        if request.time == nil,
            let next = try request.freshness.timeToWaitFor(account, now: now, marks: marks)
        {
            throw Question.wait(until: next)
        }
        let keyed = try contents.account(account)
        let code = ShownCode(
            try isSpent ? vault.spendCode(of: keyed) : keyed.code(at: time), of: account, at: time)
        try tell(.made(code))
        if let copy = try handOver(code, copying: request.copies) {
            try tell(.copied(until: copy.clearingTime))
        }
        if isSpent, config().followedFolders.contains(keyed.details.followedFrom) {
            try tell(.phoneLeftBehind)
        }
        guard code.validity?.contains(self.now) == true,
            let get = try Rules(config()).judge(among: contents.accounts, in: .system()).get(
                of: keyed, at: time)
        else { return }
        let reward: Reward?
        do { reward = try collect([KeylessGet(get)])[0] } catch {
            return warn(Failure(error).at(.notCollected))
        }
        if let reward { try tell(.collected(open.allows(.code) ? reward : nil)) }
    }

    /// Remembers that the user has a code, and copies it if they want. A popup's Copy begins here.
    package func handOver(_ code: ShownCode, copying: Bool) throws(Failure) -> Clipboard.Copy? {
        do {
            if let validity = code.validity, validity.upperBound > now {
                _ = try marks.mark(code.fingerprint, until: validity.upperBound, now: now)
            }
            try RecentUse(locations).note(code.fingerprint)
        } catch {
            warn(error.at(.cannotNoteTaking))
        }
        return copying ? try Clipboard.copy(code.digits, until: code.clearingTime(copiedAt: now)) : nil
    }

    private var marks: TakenMarks { TakenMarks(locations) }

}
