import BackupPolicy
import Context
import Keyring
import PhoneSync

extension BackgroundJob {
    /// Runs the job, with every failure in the report.
    package func run(in context: Context) -> JobReport {
        var report = JobReport()
        do {
            switch self {
            case .backup:
                let backups = AutomaticBackup(context)
                report.suggestsVerifying = try backups.run() != nil && backups.takeReminder()
            case .follow:
                let outcome = try Following(context).catchUp()
                report.news = outcome.news
                report.unreadEntries = outcome.skipped.count
                report.failure = outcome.failure
            }
        } catch {
            // The daemon starts a job only while it can read the keyring, but some keyrings ask about each program.
            report.failure = error is KeyringUnavailable ? .accessDenied : JobFailure(error)
        }
        return report
    }
}
