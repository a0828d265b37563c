import Context
import DaemonClient
import Glibc
import Names
import OpenVault
import Platform
import Support
import Wording

extension Checkup {
    func service() throws -> String {
        let state = try ServiceUnit.installState()
        let enable = "run \"\(ServiceUnit.enableCommand.joined(separator: " "))\""
        guard let status = try healthyDaemon() else {
            let fix =
                switch state {
                case nil: "install it (from the tarball or a package), then \(enable)"
                case "enabled":
                    "see why with \"journalctl --user-unit checkemd\", then \"systemctl --user restart checkemd\""
                default: enable
                }
            throw Failure("checkemd is not running", hint: fix)
        }
        guard state != "disabled" else {
            throw Failure("checkemd is running, but will not start at login", hint: enable)
        }
        return "checkemd is running: \(status.summary)"
    }

    private func fault(of status: DaemonStatus, accountsSeen: Int?) -> Failure? {
        let restart = "restart it with \"systemctl --user restart checkemd\""
        let faults = status.faults.map(\.message)
        switch status.health(accountsSeen: accountsSeen) {
        case .good: return nil
        case .waiting: return Failure("checkemd is \(status.summary)", hint: "unlock or start the keyring")
        case .hasFaults:
            return Failure(
                "checkemd is running, but " + faults.joined(separator: "; "),
                hint: "it keeps trying; if this lasts, " + restart)
        case .disagrees(let seen):
            let view =
                status.keyring == .open
                ? "has \(status.accounts.counted("account"))" : "finds the keyring \(status.keyring)"
            let cause = faults.first.map { " (\($0))" } ?? ""
            return Failure(
                "checkemd \(view)\(cause), but the keyring is open with \(seen.counted("account"))",
                hint: "allow it access if the keyring asks, or " + restart)
        }
    }

    /// Returns the daemon's status, or nil if it is not running. One that is catching up gets two seconds before it
    /// counts as faulty.
    private func healthyDaemon() throws(Failure) -> DaemonStatus? {
        guard var status = try Status.askDaemon() else { return nil }
        // The keyring's own check reports why it cannot be read.
        let accountsSeen = try? vault.get().loaded.value.count
        let deadline = WallClock.monotonicMilliseconds + 2000
        while let fault = fault(of: status, accountsSeen: accountsSeen) {
            guard WallClock.monotonicMilliseconds < deadline, let later = try Status.askDaemon() else {
                throw fault
            }
            status = later
            usleep(100_000)
        }
        return status
    }
}
