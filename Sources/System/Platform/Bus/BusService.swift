import CGLib
import Support

extension Bus {
    /// Takes a method's name and returns the fields of its reply.
    package typealias MethodHandler = @MainActor (_ method: String) throws(Failure) -> [Variant]

    /// False if another process has the name.
    package func claim(name: String) throws(GLibError) -> Bool {
        let doNotQueue = UInt32(4)
        let primaryOwner = 1
        return try call(Endpoint.bus.call("RequestName", .string(name), .uint32(doNotQueue)))[0]?.int
            == primaryOwner
    }

    /// Answers the methods of the one interface that `introspection` describes. GDBus refuses all others.
    @MainActor
    package func serve(_ endpoint: Endpoint, introspection: String, handler: @escaping MethodHandler)
        throws(GLibError) -> Subscription
    {
        let node = try checked { g_dbus_node_info_new_for_xml(introspection, $0) }
        defer { g_dbus_node_info_unref(node) }
        var table = GDBusInterfaceVTable()
        table.method_call = { _, _, _, interface, method, _, invocation, box in
            guard let interface, let method, let handler = Box<MethodHandler>.value(at: box) else { return }
            do throws(Failure) {
                let reply = Variant.tuple(try handler(String(cString: method)))
                withExtendedLifetime(reply) {
                    g_dbus_method_invocation_return_value(invocation, reply.pointer)
                }
            } catch {
                g_dbus_method_invocation_return_dbus_error(
                    invocation, String(cString: interface) + ".Failed", error.message)
            }
        }
        let id = try checked {
            g_dbus_connection_register_object(
                connection.pointer, endpoint.path,
                g_dbus_node_info_lookup_interface(node, endpoint.interface), &table,
                Box<MethodHandler>.retain(handler), releaseBox, $0)
        }
        return Subscription { g_dbus_connection_unregister_object(connection.pointer, id) }
    }
}
