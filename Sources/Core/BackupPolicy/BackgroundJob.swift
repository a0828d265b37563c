import Support

/// A job that the daemon runs through the command, so that the daemon holds no backup key and no parser.
package enum BackgroundJob: String, CaseIterable, Sendable {
    case backup, follow
}

/// Why a job failed. Folders are spelled as the user is to read them.
package enum JobFailure: Explained, Codable, Equatable {
    case noBackupKey
    case folderMissing(folder: String)
    case folderUnmounted(folder: String)
    case insideFollowedFolder(folder: String)
    case noPhoneKey(folder: String)
    case phoneFolderMissing(folder: String)
    case otherVault(folder: String)
    case removalsHeld(count: Int)
    case accessDenied
    case other(Failure)

    package init(_ error: any Error) { self = error as? JobFailure ?? .other(Failure(error)) }

    package var failure: Failure {
        switch self {
        case .noBackupKey: Failure("the keyring has no key to write backups with", remedy: .recoverKey)
        case .folderMissing(let folder): Failure("the backup folder \(folder) is missing")
        case .folderUnmounted(let folder): Failure("the backup folder \(folder) is not mounted")
        case .insideFollowedFolder(let folder):
            Failure(
                "backups cannot go into \(folder), which is the phone's folder",
                hint: "give each a folder of its own")
        case .noPhoneKey(let folder): Failure("the keyring has no key for \(folder)", remedy: .followAgain)
        case .phoneFolderMissing(let folder): Failure("the followed folder \(folder) is missing")
        case .otherVault(let folder):
            Failure(
                "the newest backup in \(folder) is of another vault, and was left alone", remedy: .followAgain
            )
        case .removalsHeld(let count):
            Failure(
                "\(count.counted("account")) left the phone at once, and nothing was removed here",
                remedy: .answerFollow)
        case .accessDenied: Failure("the keyring did not allow access to the accounts", remedy: .allowAccess)
        case .other(let failure): failure
        }
    }

    /// Whether a lost keyring explains the failure, so that recovering fixes it.
    package var followsFromLoss: Bool {
        switch self {
        case .noBackupKey, .noPhoneKey: true
        default: false
        }
    }

    /// Whether trying again is of no use until the user has done something.
    var needsUser: Bool { failure.remedy != nil }

    /// Whether this repeats `other`, and so needs no new warning. The text of `.other` may name a new file each time.
    func isLike(_ other: JobFailure?) -> Bool {
        if case (.other, .other) = (self, other) { return true }
        return self == other
    }
}

extension [JobFailure] {
    /// The failures to tell the user of.
    package func worthTelling(lost: Int) -> [Failure] {
        filter { $0.isWorthTelling(lost: lost) }.map(\.failure)
    }
}

extension JobFailure {
    /// Whether to report the failure. While accounts are lost, one that recovering fixes would only distract.
    package func isWorthTelling(lost: Int) -> Bool { lost == 0 || !followsFromLoss }
}
