import Context
import Platform
import Support
import Vault

/// The ways back from a forgotten password, besides `Recovery`. Each ends with the lock and the backups under a new one.
extension Context {
    package func resetPassword(recoveryKey: String, to password: String, progress: (Double) -> Void) throws {
        try vault.lock.changePassword(from: recoveryKey, to: password, progress: progress)
        try backUp(to: AutomaticBackup(self).sealedFolder(), under: password)
    }

    /// The followed folders that a phone's password opens. Throws if there is none.
    @discardableResult
    package func phones(openedBy password: String) throws -> [String] {
        let tries = backupStatus.followedFolders.map { path in
            Result {
                _ = try FollowedFolder(path, folders).newestBackup().backup.open(password: password)
                return path
            }
        }
        let opened = tries.compactMap { try? $0.get() }
        if opened.isEmpty { _ = try tries.first?.get() }
        return opened
    }

    /// Gives up the lock, and makes a new one. With `phonePassword`, the accounts come back from the phone.
    package func startAgain(password: String, phonePassword: String?) throws {
        guard !password.isEmpty else { throw Failure(.emptyPassword) }
        let phoneFolders = try phonePassword.map(phones(openedBy:)) ?? []
        try vault.lock.startOver()
        try vault.lock.turnOn(password: password)
        if let phonePassword {
            let following = Following(self)
            let outcomes = try phoneFolders.map {
                try following.start(following.preview(folder: $0, password: phonePassword))
            }
            outcomes.last?.failure.map(warn)
        }
        try backUp(to: backupStatus.folder, under: password)
    }

    /// A folder that is missing may be an unmounted drive, and is not made.
    private func backUp(to folder: String?, under password: String) throws {
        guard let folder else { return }
        guard try folders.list(folder, suffixes: []) != nil else {
            return warn(
                Failure(.folderMissing, ["folder": Paths.abbreviated(folder)]).at(.cannotResumeBackups))
        }
        _ = try AutomaticBackup(self).turnOn(folder: folder, password: password)
    }
}
