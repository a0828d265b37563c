import Platform
import Support

/// checkemd as a unit of the user's systemd.
package enum ServiceUnit {
    package static let enableCommand: [String] = ["systemctl", "--user", "enable", "--now", "checkemd"]

    /// Enables and starts the service, and waits until it is up.
    package static func enable(now: Bool = true) throws(Failure) {
        let outcome = try Subprocess.run(enableCommand.filter { now || $0 != "--now" })
        guard outcome.succeeded else {
            throw Failure(.cannotEnableService, ["reason": outcome.complaint.printable])
        }
    }

    /// Turns the service on if it is installed. One that the user has masked, or runs by hand, is left as it is.
    @Sendable
    package static func ensure() throws(Failure) {
        guard let state = try installState(), !state.hasPrefix("masked") else { return }
        let isRunning = (try? Bus.session().owner(of: DaemonInterface.endpoint.name)) != nil
        if !isRunning { try enable() } else if state == "disabled" { try enable(now: false) }
    }

    /// What `systemctl is-enabled` says, such as "enabled" or "disabled"; nil if it knows no such unit.
    package static func installState() throws(Failure) -> String? {
        guard Paths.program("systemctl") != nil else { return nil }
        let output = try Subprocess.run(["systemctl", "--user", "is-enabled", "checkemd"]).output
        let state = String(decoding: output, as: UTF8.self).trimmed
        return state.isEmpty || state == "not-found" ? nil : state
    }

}
