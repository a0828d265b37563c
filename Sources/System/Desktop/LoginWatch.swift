import Glibc
import Platform
import Support

/// Says when one login ends, such as an SSH session.
@MainActor
package final class LoginWatch {
    /// logind announces nothing while a session's processes linger, but it rewrites its record here.
    private static let records = "/run/systemd/sessions"

    private let bus: Bus
    private let path: String
    private let ended: MainLoop.Handler
    private var removal: Subscription?
    private var record: FileWatch?

    /// `path` comes from `ownLogin`. Returns nil where there is no logind.
    package init?(_ path: String, ended: @escaping MainLoop.Handler) {
        guard let bus = try? Bus.system() else { return nil }
        self.bus = bus
        self.path = path
        self.ended = ended
        removal = bus.subscribe(sender: LoginSessions.logind.name, member: "SessionRemoved") {
            if $0.arguments[1]?.objectPath == path { ended() }
        }
        look()
    }

    /// The object path of the login that this process belongs to. A service has none, and neither has a terminal
    /// multiplexer that outlived its own.
    package nonisolated static func ownLogin() -> String? {
        guard let bus = try? Bus.system(),
            let path = try? bus.call(
                LoginSessions.logind.call("GetSessionByPID", .uint32(UInt32(getpid()))).timeout(seconds: 1))[
                    0]?.objectPath,
            let properties = try? bus.call(LoginSessions.properties(of: path).timeout(seconds: 1))[0]
        else { return nil }
        return properties["State"]?.string == "closing" ? nil : path
    }

    /// It answered a moment ago for `ownLogin`, so a login that it cannot tell of counts as ended.
    private func look() {
        bus.send(LoginSessions.properties(of: path)) { [weak self] reply in
            guard let self else { return }
            guard let properties = try? reply.get()[0], properties["State"]?.string != "closing" else {
                return ended()
            }
            guard record == nil, let id = properties["Id"]?.string, Files.exists("\(Self.records)/\(id)")
            else { return }
            record = FileWatch(path: "\(Self.records)/\(id)") { [unowned self] in look() }
        }
    }
}
