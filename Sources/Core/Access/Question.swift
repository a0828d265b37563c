import Names
import Support

/// What a workflow needs before it can go on. It has changed nothing, and is run again once it has the answer.
package enum Question: Explained, Equatable, Sendable {
    case unlock
    case freshPassword
    /// A new key would lie on the disk in clear without the lock.
    case turnLockOn
    /// Several accounts match a query equally well. The failure lists them, for when nobody can be asked.
    case whichAccount(among: [AccountInfo], Failure)
    /// The present code will not do, and the next comes at this Unix time.
    case wait(until: Int)

    /// What to report if nobody answers.
    package var failure: Failure {
        switch self {
        case .unlock: KeyringUnavailable.closed.failure
        case .freshPassword: Failure(.passwordNeeded)
        case .turnLockOn:
            Failure(.newKeyInClear)
        case .whichAccount(_, let failure): failure
        case .wait: Failure(.codeExpiring)
        }
    }
}

/// How far a workflow has come.
package enum Step<Value> {
    case done(Value)
    case needs(Question)
}

extension Step: Sendable where Value: Sendable {}
