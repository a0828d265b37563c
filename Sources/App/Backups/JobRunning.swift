import Access
import BackupPolicy
import Context
import Keyring
import PhoneSync
import Support

extension BackgroundJob {
    /// Runs the job, with every failure in the report.
    package func run(in context: Context) -> JobReport {
        var report = JobReport()
        do {
            switch self {
            case .backup:
                let backups = AutomaticBackup(context)
                report.suggestsVerifying = try backups.run() != nil && backups.takeReminder()
            case .follow: report = JobReport(try Following(context).catchUp())
            }
        } catch {
            // The daemon starts a job only while it can read the keyring, but some keyrings ask about each program.
            report.failure = error is KeyringUnavailable ? Failure(.accessDenied) : Failure(error)
        }
        return report
    }
}

extension JobReport {
    init(_ outcome: Following.Outcome) {
        self.init(failure: outcome.failure)
        news = outcome.news
        unreadEntries = outcome.skipped.count
    }
}
