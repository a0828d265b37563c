import DaemonClient
import Desktop

/// Tells systemd and the journal what is new in the daemon's status.
@MainActor
final class StatusLog {
    private var line = ""
    private var warnings: [String] = []

    func publish(_ status: DaemonStatus) {
        if status.warnings != warnings {
            for warning in Set(status.warnings).subtracting(warnings).sorted() {
                Journal.log(.warning, status.faults.contains(warning) ? "fault" : "accounts", warning)
            }
            warnings = status.warnings
        }
        guard !status.isSearching, status.summary != line else { return }
        line = status.summary
        ServiceManager.report("STATUS=\(line)")
        Journal.log(.info, "status", line)
    }
}
