import Platform
import Support

/// Something must be running to close the lock when the user leaves. That is checkemd, or else a command that
/// stays for as long as the lock is open.
package enum LockKeeping {
    package static let command: String = "keep-lock"
    package static let busName: String = "org.checkem.LockKeeper"

    @Sendable
    package static func ensure() throws {
        let bus = try Bus.session()
        guard try bus.owner(of: DaemonInterface.endpoint.name) ?? bus.owner(of: busName) == nil else {
            return
        }
        try Subprocess.detach([Paths.command, command])
    }
}
