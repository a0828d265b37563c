import CGLib
import Platform

/// The systemd that started us, if one did.
package enum ServiceManager {
    /// Sends the datagram of sd_notify(3), and does nothing outside systemd. For this one call, libsystemd and the
    /// libraries that it loads would take 0.7 MB of the daemon's memory.
    package static func report(_ state: String) {
        guard let name = environment("NOTIFY_SOCKET") else { return }
        let isAbstract = name.hasPrefix("@")
        let address = Owned(
            g_unix_socket_address_new_with_type(
                String(name.dropFirst(isAbstract ? 1 : 0)), -1,
                isAbstract ? G_UNIX_SOCKET_ADDRESS_ABSTRACT : G_UNIX_SOCKET_ADDRESS_PATH))
        do throws(GLibError) {
            let socket = Owned(
                try checked {
                    g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_DEFAULT, $0)
                })
            g_socket_set_timeout(socket.pointer, 5)
            try checked {
                g_socket_send_to(socket.pointer, address.pointer, state, gsize(state.utf8.count), nil, $0)
            }
        } catch { Journal.log(.warning, "systemd", error.failure(to: "report to systemd")) }
    }
}
