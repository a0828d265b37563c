/// Something went wrong: a code with values, put into words only at the edge. It never holds a secret or a
/// one-time code.
package struct Failure: Error, Codable, Equatable, Sendable {
    /// One clause of a failure, such as "cannot recover Acme" or "the keyring is locked".
    package struct Clause: Codable, Equatable, Sendable {
        /// Wording is never stored or sent, so whoever decodes a clause words it by its code.
        private enum CodingKeys: CodingKey { case code, values }

        package let code: Code
        package let values: [String: Message.Value]
        /// The clause's own sentence, which only a front end or a parser of users' files gives.
        package fileprivate(set) var wording: Message?
        package fileprivate(set) var hint: Message?
    }

    /// The clauses that say where it happened, outermost first.
    package private(set) var places: [Clause] = []
    package private(set) var cause: Clause
    private var ownRemedy: Remedy?

    package init(_ code: Code, _ values: Message.Values = [:]) {
        cause = Clause(code: code, values: values.mapValues(\.messageValue))
    }

    /// Makes a failure with its own sentence. `wording` is in lower case and has no full stop. `hint` is a
    /// next step that suits every front end.
    package init(_ code: Code = .other, saying wording: Message, hint: Message? = nil, remedy: Remedy? = nil)
    {
        cause = Clause(code: code, values: [:], wording: wording, hint: hint)
        ownRemedy = remedy
    }

    /// Converts any error to a failure, so that it can be reported.
    package init(_ error: any Error) {
        self =
            error as? Failure ?? (error as? any Explained)?.failure
            ?? Failure(.unexpected, ["error": String(describing: error)])
    }

    package var code: Code { cause.code }
    /// The next step for the user, which each front end words in its own way.
    package var remedy: Remedy? { ownRemedy ?? innermostFirst.lazy.compactMap(\.code.remedy).first }
    /// The clauses in the order in which they are searched for a hint or a remedy.
    package var innermostFirst: [Clause] { [cause] + places.reversed() }

    /// The same failure, with the name of a file or an account before it: "backup.json: …".
    package func at(_ name: String) -> Failure { at(.place, ["name": name]) }

    /// The same failure, with what was being done before it: "cannot read the collection: …".
    package func at(_ code: Code, _ values: Message.Values = [:]) -> Failure {
        within(Failure(code, values).cause)
    }

    package func at(saying place: Message) -> Failure { within(Failure(saying: place).cause) }

    package func with(hint: Message) -> Failure {
        var advised = self
        advised.cause.hint = hint
        return advised
    }

    private func within(_ place: Clause) -> Failure {
        var located = self
        located.places.insert(place, at: 0)
        return located
    }
}

/// What the user can do about a failure. The command words it with its flags, and the window with its menus.
package enum Remedy: String, CaseIterable, Codable, Sendable {
    case addAccount, nameBareKey, listKinds, listFormats, decryptOpenPGP, importIconPack
    case scanScreen, takeScreenshot, useOwnScreenshot, allowScreenshots, chooseCamera, setUpKeyring
    case restoreLost, recoverKey, nameBackupFolder, backUpNow, newBackupPassword, setUpBackups, followAgain,
        answerFollow, allowAccess
    case followInstead
    case copyElsewhere
    case settleKeys
    case openLock, givePassword, turnLockOn, replaceLock, mergeLock, acceptLockTime, newLockPassword
}

/// An error that callers tell apart by its type, and that can also be put into words.
package protocol Explained: Error {
    var failure: Failure { get }
}
