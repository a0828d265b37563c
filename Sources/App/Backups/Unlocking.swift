import Context
import DaemonClient
import PhoneSync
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
            do { tell(of: JobReport(try Following(self).catchUp())) } catch {
                warn(Failure(error).at("cannot catch up with the phone"))
            }
        }
    }

    /// The daemon shows the popup that it would have shown, had it seen the file first. Warnings stand in for that
    /// without it. They name no account, since they may be logged.
    private func tell(of report: JobReport) {
        guard report.hasNews, (try? DaemonInterface.tellOfPhone(report)) != true else { return }
        if !report.news.isEmpty { warn(Failure("from your phone: \(report.news.counts)")) }
        if report.unreadEntries > 0 {
            let entries = report.unreadEntries.counted("entry", plural: "entries")
            warn(Failure("\(entries) from your phone cannot be read"))
        }
    }
}
