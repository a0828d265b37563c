import CGLib
import Support

/// A D-Bus connection. Replies to `send`, signals and name changes arrive on the main loop.
package struct Bus: Sendable {
    /// One interface of one object.
    package struct Endpoint: Sendable {
        package static let bus: Endpoint = Endpoint("org.freedesktop.DBus", "/org/freedesktop/DBus")

        package let name: String
        package let path: String
        package let interface: String

        /// Makes an endpoint. The interface defaults to the service's name.
        package init(_ name: String, _ path: String, _ interface: String? = nil) {
            self.name = name
            self.path = path
            self.interface = interface ?? name
        }

        package func call(_ method: String, _ arguments: Variant...) -> Call {
            call(method, arguments: arguments)
        }

        package func call(_ method: String, arguments: [Variant]) -> Call {
            Call(endpoint: self, method: method, arguments: .tuple(arguments))
        }

        /// The call that reads a property. The reply's first field is the value.
        package func get(_ property: String) -> Call {
            properties.call("Get", .string(interface), .string(property))
        }

        package func set(_ property: String, to value: Variant) -> Call {
            properties.call("Set", .string(interface), .string(property), .boxed(value))
        }

        private var properties: Endpoint { Endpoint(name, path, "org.freedesktop.DBus.Properties") }
    }

    package struct Call: Sendable {
        let endpoint: Endpoint
        fileprivate let method: String
        fileprivate let arguments: Variant
        fileprivate var flags = checkem_no_auto_start
        fileprivate var milliseconds: CInt = 25_000

        /// Lets the bus start the service, which no call does by default.
        package func startingService() -> Call {
            var call = self
            call.flags = GDBusCallFlags(rawValue: 0)
            return call
        }

        package func timeout(seconds: CInt) -> Call {
            var call = self
            call.milliseconds = seconds * 1000
            return call
        }
    }

    package typealias Reply = Result<Variant, GLibError>

    let connection: Owned<OpaquePointer>

    package static func session() throws(Failure) -> Bus {
        try Bus(G_BUS_TYPE_SESSION, or: .cannotReachSessionBus)
    }
    package static func system() throws(Failure) -> Bus {
        try Bus(G_BUS_TYPE_SYSTEM, or: .cannotReachSystemBus)
    }

    /// Opens a private connection to the bus at `address`.
    package init(address: String) throws(GLibError) {
        connection = Owned(
            try checked { g_dbus_connection_new_for_address_sync(address, checkem_bus_client, nil, nil, $0) })
    }

    private init(_ type: GBusType, or code: Failure.Code) throws(Failure) {
        do {
            connection = Owned(try checked { g_bus_get_sync(type, nil, $0) })
        } catch {
            throw error.failure.at(code)
        }
        g_dbus_connection_set_exit_on_close(connection.pointer, 0)
    }

    /// Makes a call and waits for the reply.
    @discardableResult
    package func call(_ call: Call) throws(GLibError) -> Variant {
        let to = call.endpoint
        return Variant(
            taking: try checked {
                g_dbus_connection_call_sync(
                    connection.pointer, to.name, to.path, to.interface, call.method, call.arguments.pointer,
                    nil,
                    call.flags, call.milliseconds, nil, $0)
            })
    }

    /// Waits for a reply that is one file descriptor, which the caller must close.
    package func descriptor(from call: Call) throws(GLibError) -> CInt {
        let to = call.endpoint
        var list: UnsafeMutablePointer<GUnixFDList>?
        _ = Variant(
            taking: try checked {
                g_dbus_connection_call_with_unix_fd_list_sync(
                    connection.pointer, to.name, to.path, to.interface, call.method, call.arguments.pointer,
                    nil,
                    call.flags, call.milliseconds, nil, &list, nil, $0)
            })
        guard let descriptors = list.map(Owned.init), g_unix_fd_list_get_length(descriptors.pointer) == 1
        else {
            throw GLibError(.noDescriptor)
        }
        return try checked { g_unix_fd_list_get(descriptors.pointer, 0, $0) }
    }

    /// Waits for all the replies, with many calls under way at once.
    package func call(all calls: [Call]) -> [Reply] {
        withPrivateContext { wait in
            var replies = [Reply?](repeating: nil, count: calls.count)
            var underWay = 0
            for (index, call) in calls.enumerated() {
                underWay += 1
                start(call) {
                    replies[index] = $0
                    underWay = underWay - 1
                }
                // A bus limits how many replies one connection may be waiting for.
                wait { underWay < 100 }
            }
            wait { underWay == 0 }
            return replies.compactMap { $0 }
        }
    }

    @MainActor
    package func send(_ call: Call, reply: @escaping @MainActor (Reply) -> Void) {
        start(call) { result in MainActor.assumeIsolated { reply(result) } }
    }

    /// The unique name of whoever owns `name` now.
    package func owner(of name: String) throws(GLibError) -> String? {
        do {
            return try call(Endpoint.bus.call("GetNameOwner", .string(name)))[0]?.string
        } catch  where error.remoteName == "org.freedesktop.DBus.Error.NameHasNoOwner" {
            return nil
        }
    }

    private func start(_ call: Call, reply: @escaping (Reply) -> Void) {
        let to = call.endpoint
        g_dbus_connection_call(
            connection.pointer, to.name, to.path, to.interface, call.method, call.arguments.pointer, nil,
            call.flags,
            call.milliseconds, nil,
            { connection, result, box in
                defer { releaseBox(box) }
                let reply = Reply { () throws(GLibError) in
                    Variant(
                        taking: try checked {
                            g_dbus_connection_call_finish(OpaquePointer(connection), result, $0)
                        })
                }
                Box<(Reply) -> Void>.value(at: box)?(reply)
            }, Box<(Reply) -> Void>.retain(reply))
    }
}
