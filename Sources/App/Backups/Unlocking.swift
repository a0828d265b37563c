import Context
import DaemonClient
import Merging
import PhoneSync
import Support

extension Context {
    /// Opens the lock. What the phones have sent meanwhile is applied before anybody can take a code. Returns whether
    /// it is open for other programs too, which takes the kernel's keyring.
    @discardableResult
    package func unlock(password: String, progress: (Double) -> Void = { _ in }) throws -> Bool {
        let wasClosed = try vault.lock.state() != .open
        return try vault.lock.open(password: password, progress: progress) {
            do { try AutomaticBackup(self).resumeIfStopped() } catch {
                warn(Failure(error).at(.cannotResumeBackups))
            }
            do { try Following(self).resumeIfStopped() } catch { warn(Failure(error).at(.cannotCatchUp)) }
            if (try? vault.isRecoveryKey(password)) == true { warn(Failure(.openedWithRecoveryKey)) }
            guard wasClosed, !backupStatus.followedFolders.isEmpty else { return }
            // A folder's own failure is told by the daemon's job, which follows.
            do { tell(of: JobReport(try Following(self).catchUpQuickly())) } catch {
                warn(Failure(error).at(.cannotCatchUp))
            }
        }
    }

    /// Where the kernel's keyring is forbidden, the lock is open for this process alone, which must then do the
    /// daemon's work.
    package func backUpIfDaemonCannot() {
        guard vault.lock.keyStore.isPrivate, backupStatus.folder != nil else { return }
        do { try AutomaticBackup(self).runIfDue() } catch { warn(Failure(error).at(.cannotBackUp)) }
    }

    /// Has the daemon show a catch-up's news. Without a daemon it warns instead, and names no account, since warnings
    /// may be logged.
    private func tell(of report: JobReport) {
        guard report.hasNews, (try? DaemonInterface.tellOfPhone(report)) != true else { return }
        if !report.news.isEmpty {
            warn(
                Failure(saying: Message("from your phone: {amounts}", ["amounts": report.news.amounts.list])))
        }
        if report.unreadEntries > 0 { warn(Failure(.phoneEntriesUnread, ["count": report.unreadEntries])) }
    }

    /// Asks for the password until it is right, or `triesAgain` says no after so many tries. Nil if none was given, and else
    /// as `unlock(password:)`.
    package func unlock(
        asking password: (_ isRetry: Bool) throws -> String?, triesAgain: (Int) -> Bool
    ) throws -> Bool? {
        for attempt in 1... {
            guard let password = try password(attempt > 1), !password.isEmpty else { break }
            do { return try unlock(password: password) } catch {
                guard Failure(error).code == .wrongPassword, triesAgain(attempt) else { throw error }
            }
        }
        return nil
    }
}
