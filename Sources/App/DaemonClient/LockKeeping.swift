import Platform
import Support

/// Makes sure that a process is there to close the lock when the user leaves: checkemd, or else `checkem keep-lock`.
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
