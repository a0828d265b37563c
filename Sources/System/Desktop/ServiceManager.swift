import CSystemd
import Platform
import Support

/// The systemd that started us, if one did.
package enum ServiceManager {
    /// Sends an `sd_notify` message, which does nothing outside systemd.
    package static func report(_ state: String) {
        let result = sd_notify(0, state)
        if result < 0 {
            Journal.log(.warning, "systemd", Failure.system(.cannotReportToSystemd, code: -result))
        }
    }
}
