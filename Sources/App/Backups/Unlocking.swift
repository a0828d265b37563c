import Context
import Support

extension Context {
    /// Opens the lock. What the phones have sent meanwhile is applied before anybody can take a code. Returns whether
    /// it is open for other programs too, which takes the kernel's keyring.
    @discardableResult
    package func unlock(password: String) throws -> Bool {
        let wasClosed = try vault.lock.state() == .closed
        return try vault.lock.open(password: password) {
            guard wasClosed, !backupStatus.followedFolders.isEmpty else { return }
            // A folder's own failure is recorded, and told as any job's is.
            do { _ = try Following(self).catchUp() } catch {
                warn(Failure(error).at("cannot catch up with the phone"))
            }
        }
    }
}
