import CGLib
import Support

extension Bus {
    /// A call that we have received. It may be kept and answered later, and is answered once.
    @MainActor
    package final class Request {
        package let method: String
        /// The arguments as a tuple, which GDBus has checked against the introspection.
        package let arguments: Variant
        private let errorName: String
        private nonisolated(unsafe) var invocation: OpaquePointer?

        fileprivate init(taking invocation: OpaquePointer) {
            self.invocation = invocation
            method = String(cString: g_dbus_method_invocation_get_method_name(invocation))
            arguments = Variant(borrowing: g_dbus_method_invocation_get_parameters(invocation))
            errorName = String(cString: g_dbus_method_invocation_get_interface_name(invocation)) + ".Failed"
        }

        /// Fails an unanswered call, so that the caller does not wait for its timeout.
        deinit {
            if let invocation {
                g_dbus_method_invocation_return_dbus_error(invocation, errorName, "it was not answered")
            }
        }

        package func reply(_ fields: Variant...) {
            guard let invocation = invocation.take() else { return }
            let reply = Variant.tuple(fields)
            withExtendedLifetime(reply) { g_dbus_method_invocation_return_value(invocation, reply.pointer) }
        }

        package func fail(saying text: String) {
            guard let invocation = invocation.take() else { return }
            g_dbus_method_invocation_return_dbus_error(invocation, errorName, text)
        }
    }

    package typealias RequestHandler = @MainActor (Request) -> Void

    /// Takes a bus name. Returns false if another process has it.
    package func claim(name: String) throws(GLibError) -> Bool {
        let doNotQueue = UInt32(4)
        let primaryOwner = 1
        return try call(Endpoint.bus.call("RequestName", .string(name), .uint32(doNotQueue)))[0]?.int
            == primaryOwner
    }

    /// Answers the methods of the one interface that `introspection` describes. GDBus refuses all others.
    @MainActor
    package func serve(_ endpoint: Endpoint, introspection: String, handler: @escaping RequestHandler)
        throws(GLibError) -> Subscription
    {
        let node = try checked { g_dbus_node_info_new_for_xml(introspection, $0) }
        defer { g_dbus_node_info_unref(node) }
        var table = GDBusInterfaceVTable()
        table.method_call = { _, _, _, _, _, _, invocation, box in
            if let invocation { Box<RequestHandler>.value(at: box)?(Request(taking: invocation)) }
        }
        let id = try checked {
            g_dbus_connection_register_object(
                connection.pointer, endpoint.path,
                g_dbus_node_info_lookup_interface(node, endpoint.interface), &table,
                Box<RequestHandler>.retain(handler), releaseBox, $0)
        }
        return Subscription { g_dbus_connection_unregister_object(connection.pointer, id) }
    }
}
