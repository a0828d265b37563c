import Access
import Accounts
import Config
import Context
import Gets
import Helpers
import Names
import Support
import Vault

/// Which code the user wants, and whether on the clipboard.
package struct CodeRequest: Codable, Sendable {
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

    fileprivate func time(for account: AccountInfo, now: Int) -> Int {
        (time ?? now) + offset * account.period
    }
}

/// How the user has named an account.
package enum AccountChoice: Codable, Sendable {
    case matching(String)
    case account(AccountInfo)

    func account(in vault: OpenVault) throws -> AccountInfo {
        switch self {
        case .matching(let query): try vault.account(matching: query)
        case .account(let account): try vault.accounts.latest(of: account)
        }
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
        let code = try makeCode(of: account, from: open, request, now: now)
        try tell(.made(code))
        if let copy = try handOver(code, copying: request.copies) {
            try tell(.copied(until: copy.clearingTime))
        }
        // The lock may have closed by now, and a question would have the code taken a second time.
        guard let contents = try? open.contents(for: .code, to: .elsewhere) else { return }
        guard let validity = code.validity else {
            let source = try contents.account(account).details.followedFrom
            if config().followedFolders.contains(source) { try tell(.phoneLeftBehind) }
            return
        }
        guard validity.contains(now),
            let get = try contents.get(of: account, at: validity.lowerBound, under: Rules(config()))
        else { return }
        let reward: Reward?
        do { reward = try collect([get])[0] } catch { return warn(Failure(error).at(.notCollected)) }
        if let reward { try tell(.collected(open.allows(.code) ? reward : nil)) }
    }

    /// Takes one code from the daemon's vault, or if that declines from the keyring. `check` may refuse the account.
    package func takeCode(
        of choice: AccountChoice, _ request: CodeRequest, check: (AccountInfo) throws -> Void = { _ in },
        tell: (AccountInfo, CodeEvent) throws -> Void
    ) throws {
        switch askDaemon(.code(chosenAccount.map(AccountChoice.account) ?? choice, request)) {
        case .wait(let time): throw Question.wait(until: time)
        case .code(let code, let account):
            // The copy comes first, so that nothing is printed if there is no clipboard.
            let copy = request.copies ? try copy(code) : nil
            try tell(account, .made(code))
            if let copy { try tell(account, .copied(until: copy.clearingTime)) }
        default:
            let vault = try open()
            let account = try choice.account(in: vault)
            try check(account)
            try takeCode(of: account, from: vault, request) { try tell(account, $0) }
        }
    }

    /// Takes a code as far as the daemon can: without the clipboard, a write to the keyring, or knowing who is looking.
    /// Nil for a HOTP code, a later code or a GET, which the caller takes by itself.
    func takePlainCode(
        of account: AccountInfo, from open: OpenVault, _ request: CodeRequest, under rules: Rules
    ) throws -> ShownCode? {
        let now = now
        let isInRange = Limits.times.contains(request.time ?? now) && request.offset.magnitude <= 1
        guard isInRange, case let time = request.time(for: account, now: now), time >= 0,
            AccessRequest.code(of: account, at: time, now: now) == .code,
            try open.contents(for: .code, to: .elsewhere).get(of: account, at: time, under: rules) == nil
        else { return nil }
        let code = try makeCode(of: account, from: open, request, now: now)
        _ = try handOver(code, copying: false)
        return code
    }

    private func makeCode(of account: AccountInfo, from open: OpenVault, _ request: CodeRequest, now: Int)
        throws -> ShownCode
    {
        let time = request.time(for: account, now: now)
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
        return ShownCode(
            try isSpent ? vault.spendCode(of: keyed) : keyed.code(at: time), of: account, at: time)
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
        return copying ? try copy(code) : nil
    }

    private func copy(_ code: ShownCode) throws(Failure) -> Clipboard.Copy {
        try Clipboard.copy(code.digits, until: code.clearingTime(copiedAt: now))
    }

    private var marks: TakenMarks { TakenMarks(locations) }
}

extension VaultContents {
    /// The GET that an account's code is at a time, if it is one.
    fileprivate func get(of account: AccountInfo, at time: Int, under rules: Rules) throws -> KeylessGet? {
        try rules.judge(among: accounts, in: .system()).get(of: self.account(account), at: time).map(
            KeylessGet.init)
    }
}
