import Access
import Support

/// Applies the access policy to the lock as it is at the moment of each call. It needs no answer from the keyring.
package struct Gate: Sendable {
    let keyStore: UnlockedKeyStore
    /// The ids of the lock's items; nil while the lock is off.
    let lockIDs: [String]?

    package var isLockOn: Bool { lockIDs != nil }

    package var policy: AccessPolicy {
        guard let lockIDs else { return AccessPolicy(lock: .off, isPasswordFresh: false) }
        guard let unlocked = keyStore.read(), unlocked.keys.keys.contains(where: lockIDs.contains) else {
            return AccessPolicy(lock: .closed, isPasswordFresh: false)
        }
        return AccessPolicy(lock: .open, isPasswordFresh: unlocked.period.isFresh(at: keyStore.uptime()))
    }
}

extension AccessPolicy.Verdict {
    /// Throws unless it is `allowed`.
    package func enforce() throws {
        switch self {
        case .allowed: return
        case .needsUnlocking: throw KeyringUnavailable.closed
        case .needsFreshPassword: throw Question.freshPassword
        case .hidden: throw Failure(.screenShared)
        }
    }
}
