import Context
import Platform
import Vault

extension AutomaticBackup {
    package static var suggestedFolder: String { Paths.expanded("~/Backups/checkem") }
}

extension Context {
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
