import Basics
import CSystemd
import Glibc
import Platform

/// checkemd as a unit of the user's systemd.
package enum Service {
    package static let enableCommand: [String] = ["systemctl", "--user", "enable", "--now", "checkemd"]

    /// Waits until the daemon is up.
    package static func enable() throws(Failure) {
        let outcome = try Subprocess.run(enableCommand)
        guard outcome.succeeded else {
            throw Failure("cannot turn the service on: \(outcome.complaint.printable)")
        }
    }

    /// What `systemctl is-enabled` says, such as "enabled" or "disabled"; nil if it knows no such unit.
    package static func installState() throws(Failure) -> String? {
        guard Paths.program("systemctl") != nil else { return nil }
        let output = try Subprocess.run(["systemctl", "--user", "is-enabled", "checkemd"]).output
        let state = String(decoding: output, as: UTF8.self).trimmed
        return state.isEmpty || state == "not-found" ? nil : state
    }

    /// Sends an `sd_notify` message, which does nothing outside systemd.
    package static func report(_ state: String) {
        let result = sd_notify(0, state)
        if result < 0 { Journal.log(.warning, "systemd", Failure.system("report to systemd", code: -result)) }
    }

    /// Starts a program for the daemon. The user manager has today's `$DISPLAY` and none of our sandbox.
    @MainActor
    package static func launch(_ command: [String], input: [UInt8] = []) {
        let isManaged = environment("NOTIFY_SOCKET") != nil && Paths.program("systemd-run") != nil
        // `--pipe` hands over standard input itself, so what it carries is in no unit file and no message.
        let manager = ["systemd-run", "--user", "--quiet", "--collect", "--pipe", "--"]
        do {
            try Subprocess.launch(isManaged ? manager + command : command, input: input) { failure in
                if let failure { Journal.log(.warning, "launch", failure) }
            }
        } catch {
            Journal.log(.warning, "launch", error)
        }
    }
}
