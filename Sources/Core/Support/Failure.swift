/// Something went wrong, in words for the user. It never holds a secret or a code.
package struct Failure: Error, Codable, Equatable, CustomStringConvertible {
    /// What failed and to which thing, in lower case and without a full stop.
    package let message: String
    /// The next step, where there is a concrete one that is the same in every front end.
    package let hint: String?
    /// The next step, where each front end has its own.
    package let remedy: Remedy?

    package init(_ message: String, hint: String? = nil, remedy: Remedy? = nil) {
        self.message = message
        self.hint = hint
        self.remedy = remedy
    }

    /// Any error as a failure, for the places that report them.
    package init(_ error: any Error) {
        self = error as? Failure ?? (error as? any Explained)?.failure ?? Failure(String(describing: error))
    }

    /// The same failure, located: "backup.json: …".
    package func at(_ place: String) -> Failure {
        Failure("\(place): \(message)", hint: hint, remedy: remedy)
    }

    package var description: String { message }
}

/// What the user can do about a failure. The command words it with its flags, and the window with its menus.
package enum Remedy: String, CaseIterable, Codable, Sendable {
    case addAccount, nameBareKey, listKinds, listFormats, decryptOpenPGP, importIconPack
    case scanScreen, takeScreenshot, useOwnScreenshot, allowScreenshots, chooseCamera, setUpKeyring
    case restoreLost, recoverKey, nameBackupFolder, backUpNow, newBackupPassword, setUpBackups, followAgain,
        answerFollow, allowAccess
    case openLock, givePassword, turnLockOn, replaceLock
}

/// An error that callers tell apart by its type, and that can also be put into words.
package protocol Explained: Error {
    var failure: Failure { get }
}
