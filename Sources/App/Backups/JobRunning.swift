import Access
import BackupPolicy
import Context
import Keyring
import Merging
import PhoneSync
import Support
import Synchronization

extension BackgroundJob {
    /// Runs the job, with every failure in the report.
    package func run(in outer: Context) -> JobReport {
        let warnings = Mutex<[Failure]>([])
        var dependencies = outer.dependencies
        dependencies.warn = { warning in warnings.withLock { $0.append(warning) } }
        let context = Context(dependencies, prompting: .unattended)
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
        // The daemon reads the config itself, and has its own word on a mistake there.
        report.warnings = warnings.withLock { $0.filter { $0.code != .configMistake } }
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
