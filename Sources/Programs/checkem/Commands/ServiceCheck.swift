import Context
import DaemonClient
import Glibc
import Names
import OpenVault
import Platform
import Support

extension Doctor {
    static func service(_ context: Context) throws -> String {
        let state = try ServiceUnit.installState()
        let enable = "run \"\(ServiceUnit.enableCommand.joined(separator: " "))\""
        guard let status = try healthyDaemon(context) else {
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

    /// Nil if it is not running. One that has just started, or just heard of a change, gets a moment to catch up.
    private static func healthyDaemon(_ context: Context) throws(Failure) -> DaemonStatus? {
        guard var status = try Status.askDaemon() else { return nil }
        // The keyring's own check reports why it cannot be read.
        let accountsSeen = try? context.silent.open(quietly: true).loaded.value.count
        let deadline = WallClock.monotonicMilliseconds + 2000
        while let fault = status.fault(accountsSeen: accountsSeen) {
            guard WallClock.monotonicMilliseconds < deadline, let later = try Status.askDaemon() else {
                throw fault
            }
            status = later
            usleep(100_000)
        }
        return status
    }
}
