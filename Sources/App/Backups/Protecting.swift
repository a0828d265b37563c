import Context
import Folders
import Platform
import Vault

extension Context {
    /// The folder to offer for backups: the one that they go to if it leaves this disk, or else the best to be found.
    package func suggestedBackupFolder() -> FolderSuggestion {
        var folders = folders
        folders.timeout = 3
        // A folder that does not answer is simply not offered.
        let present = backupStatus.folder.flatMap {
            try? FolderSuggestion(folder: $0, place: folders.place(of: $0))
        }
        if let present, present.place.leavesDisk { return present }
        let best = (try? folders.suggestion(outside: backupStatus.followedFolders)) ?? .lastResort
        return best.place.leavesDisk ? best : present ?? best
    }

    /// Turns on backups into `folder`, and with `locking` the lock too, under one password.
    package func protect(
        password: String, folder: String, locking: Bool, progress: (Double) -> Void = { _ in }
    ) throws {
        let backups = AutomaticBackup(self)
        try backups.checkPlace(folder)
        try vault.prepare()
        // The lock comes first, so that the backups' key is never stored unsealed.
        if locking, try vault.lock.state() == .off {
            try vault.lock.turnOn(password: password, progress: progress)
        }
        _ = try backups.turnOn(folder: folder, password: password)
    }
}
