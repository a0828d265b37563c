import Support

/// A job that the daemon runs through the command, so that the daemon holds no backup key and no parser.
package enum BackgroundJob: String, CaseIterable, Sendable {
    case backup, follow
}

// How the failure of a job is treated.
extension Failure {
    private static let jobCodes: Set<Code> = [
        .noBackupKey, .folderMissing, .folderUnmounted, .insideFollowedFolder, .noPhoneKey,
        .phoneFolderMissing,
        .otherVault, .otherPhonePassword, .removalsHeld, .accessDenied,
    ]

    /// Whether a lost keyring explains it, so that recovering fixes it.
    package var followsFromLoss: Bool { code == .noBackupKey || code == .noPhoneKey }

    /// While accounts are lost, a failure that recovering fixes would only distract.
    package func isWorthTelling(lost: Int) -> Bool { lost == 0 || !followsFromLoss }

    /// Whether trying again is of no use until the user has done something.
    var needsUser: Bool { remedy != nil }

    /// Whether a user who knows of `other` need not be told of this one. General failures, such as a full disk,
    /// count as alike, since they may name a new file each time.
    func isLike(_ other: Failure?) -> Bool {
        guard let other else { return false }
        return self == other || Self.jobCodes.isDisjoint(with: [code, other.code])
    }
}
