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
            do { try Following(self).catchUp().warnings.forEach(warn) } catch {
                warn(Failure(error).at("cannot catch up with the phone"))
            }
        }
    }
}

extension Following.Outcome {
    /// What the daemon would have told of, had it seen the file first. They name no account, since they may be logged.
    fileprivate var warnings: [Failure] {
        var messages: [String] = []
        if !news.removed.isEmpty || !news.disputed.isEmpty {
            messages.append("from your phone: \(news.counts)")
        }
        if !skipped.isEmpty {
            messages.append(
                "\(skipped.count.counted("entry", plural: "entries")) from your phone cannot be read")
        }
        return messages.map { Failure($0) }
    }
}
