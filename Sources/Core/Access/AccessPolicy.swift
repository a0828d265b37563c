import Names

/// What would leave the vault, or be destroyed in it.
package enum AccessRequest: Hashable, Sendable {
    case names
    /// The names of accounts that the user has searched for, or has just brought.
    case searchedNames
    /// The present or the next code, or a HOTP code that is spent.
    case code
    /// A key, a note, a later code, or a HOTP code that is not spent.
    case secret
    /// The time of a coming GET that could be any of so many codes.
    case getTime(candidates: Int)
    /// To destroy or overwrite a key or a note, to stop or redirect backups or following, or to weaken the lock.
    case destruction

    /// What it takes to see an account's code of `time` without spending it.
    package static func code(of format: some CodeFormat, at time: Int, now: Int) -> AccessRequest {
        format.scheme == .hotp || format.step(at: time) > format.step(at: now) + 1 ? .secret : .code
    }
}

/// Where a result goes.
package enum Outlet: Sendable {
    /// Wherever the front end draws: its window, or its terminal if it has one.
    case screen
    /// The clipboard, the keyboard, a file, or the output of `checkem code`.
    case elsewhere
}

package enum LockState: String, Sendable {
    case off, open, closed
}

/// The one table of who may have what (docs/security.md).
package struct AccessPolicy: Sendable {
    package enum Verdict: Sendable { case allowed, needsUnlocking, needsFreshPassword, hidden }

    /// With fewer candidates than this, a GET's time is as good as its code.
    private static let fewestSafeCandidates = 100
    private let lock: LockState
    private let isPasswordFresh: Bool

    package init(lock: LockState, isPasswordFresh: Bool) {
        self.lock = lock
        self.isPasswordFresh = isPasswordFresh
    }

    /// `isSeenByOthers` is whether the result would be drawn on a shared screen. Finding that out takes time, so it
    /// is asked only where it matters.
    package func verdict(on request: AccessRequest, isSeenByOthers: @autoclosure () -> Bool) -> Verdict {
        let needs = Self.needs(of: request)
        if lock == .closed { return .needsUnlocking }
        if needs.privacy && isSeenByOthers() { return .hidden }
        if needs.freshPassword && lock == .open && !isPasswordFresh { return .needsFreshPassword }
        return .allowed
    }

    private static func needs(of request: AccessRequest) -> (freshPassword: Bool, privacy: Bool) {
        switch request {
        case .searchedNames, .getTime(fewestSafeCandidates...): (freshPassword: false, privacy: false)
        case .names, .code: (freshPassword: false, privacy: true)
        case .secret, .getTime: (freshPassword: true, privacy: true)
        case .destruction: (freshPassword: true, privacy: false)
        }
    }
}
