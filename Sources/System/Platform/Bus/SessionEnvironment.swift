import Glibc

/// The variables that a desktop gives to systemd at login. A service that started before the desktop lacks them.
@MainActor
package struct SessionEnvironment {
    private static let manager = Bus.Endpoint(
        "org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager")

    private let names: [String]

    package init(_ names: [String]) { self.names = names }

    /// Makes the missing variables empty. Call it before any thread starts: changing a variable is safe after that, but adding one is not.
    package func reserve() { for name in names { setenv(name, "", 0) } }

    /// Copies the session's values to this process. Outside systemd there are none to copy.
    package func adopt(over bus: Bus, then finish: @escaping MainLoop.Handler) {
        guard environment("NOTIFY_SOCKET") != nil else { return finish() }
        bus.send(Self.manager.get("Environment").timeout(seconds: 2)) { reply in
            guard let entries = try? reply.get()[0]?.children.compactMap(\.string) else {
                return finish()
            }
            for name in names {
                guard let entry = entries.first(where: { $0.hasPrefix(name + "=") }) else { continue }
                setenv(name, String(entry.dropFirst(name.count + 1)), 1)
            }
            finish()
        }
    }
}
