import DaemonClient
import Desktop
import Support
import Wording

/// Tells systemd and the journal what is new in the daemon's status.
@MainActor
final class StatusLog {
    private var line = ""
    private var warnings: [Failure] = []

    func publish(_ status: DaemonStatus) {
        if status.warnings != warnings {
            for warning in status.warnings where !warnings.contains(warning) {
                Journal.log(.warning, status.faults.contains(warning) ? "fault" : "accounts", warning.message)
            }
            warnings = status.warnings
        }
        guard !status.isSearching, status.summary != line else { return }
        line = status.summary
        ServiceManager.report("STATUS=\(line)")
        Journal.log(.info, "status", line)
    }
}
