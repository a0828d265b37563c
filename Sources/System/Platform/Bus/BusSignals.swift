import CGLib

extension Bus {
    package struct Signal: Sendable {
        package let path: String
        package let interface: String
        package let member: String
        package let arguments: Variant
    }

    /// Subscribes to signals. An omitted filter matches anything. `firstArgument` must be a string.
    @MainActor
    package func subscribe(
        sender: String? = nil, interface: String? = nil, member: String? = nil, path: String? = nil,
        firstArgument: String? = nil, handler: @escaping @MainActor (Signal) -> Void
    ) -> Subscription {
        listen(sender, interface, member, path, firstArgument) { signal in
            MainActor.assumeIsolated { handler(signal) }
        }
    }

    /// Makes a call whose real answer is a signal from the same object, and waits for that on any thread.
    package func call(_ call: Call, awaiting member: String, seconds: Int) throws(GLibError) -> Variant {
        try withPrivateContext { wait throws(GLibError) in
            let bus = Endpoint.bus
            let peer = call.endpoint
            var answer: Reply?
            let subscriptions = [
                listen(peer.name, peer.interface, member, peer.path, nil) {
                    answer = answer ?? .success($0.arguments)
                },
                listen(bus.name, bus.interface, "NameOwnerChanged", nil, peer.name) { _ in
                    answer = answer ?? .failure(GLibError(.peerQuit))
                },
            ]
            try self.call(call)
            let deadline = WallClock.monotonicMilliseconds + seconds * 1000
            // The timer does nothing but wake the wait below, which then sees the deadline.
            let timer = g_timeout_source_new(guint(clamping: seconds * 1000))
            defer { g_source_unref(timer) }
            g_source_set_callback(timer, { _ in 1 }, nil, nil)
            g_source_attach(timer, g_main_context_get_thread_default())
            defer { g_source_destroy(timer) }
            withExtendedLifetime(subscriptions) {
                wait { answer != nil || WallClock.monotonicMilliseconds >= deadline }
            }
            guard let answer else { throw GLibError(.timedOut, ["count": seconds]) }
            return try answer.get()
        }
    }

    /// Broadcasts a signal without arguments, and returns once it has left this process.
    package func emit(_ member: String, from endpoint: Endpoint) throws(GLibError) {
        try checked {
            g_dbus_connection_emit_signal(
                connection.pointer, nil, endpoint.path, endpoint.interface, member, nil, $0)
        }
        try checked { g_dbus_connection_flush_sync(connection.pointer, nil, $0) }
    }

    /// Reports each time that `name` changes hands, and whether anybody has it now.
    @MainActor
    package func watch(name: String, handler: @escaping @MainActor (_ isOwned: Bool) -> Void) -> Subscription
    {
        let bus = Endpoint.bus
        return subscribe(
            sender: bus.name, interface: bus.interface, member: "NameOwnerChanged", firstArgument: name
        ) {
            handler($0.arguments[2]?.string?.isEmpty == false)
        }
    }

    @MainActor
    package func whenClosed(_ handler: @escaping @MainActor () -> Void) -> Subscription {
        let closed: @convention(c) (gpointer?, gboolean, gpointer?, gpointer?) -> Void = { _, _, _, box in
            Box<@MainActor () -> Void>.value(at: box)?()
        }
        let id = g_signal_connect_data(
            connection.raw, "closed", unsafeBitCast(closed, to: GCallback.self),
            Box<@MainActor () -> Void>.retain(handler), { box, _ in releaseBox(box) },
            GConnectFlags(rawValue: 0))
        return Subscription { g_signal_handler_disconnect(connection.raw, id) }
    }

    /// Subscribes to signals, with callbacks on the calling thread's context.
    private func listen(
        _ sender: String?, _ interface: String?, _ member: String?, _ path: String?, _ firstArgument: String?,
        handler: @escaping (Signal) -> Void
    ) -> Subscription {
        let id = g_dbus_connection_signal_subscribe(
            connection.pointer, sender, interface, member, path, firstArgument, GDBusSignalFlags(rawValue: 0),
            { _, _, path, interface, member, arguments, box in
                guard let path, let interface, let member, let arguments else { return }
                let signal = Signal(
                    path: String(cString: path), interface: String(cString: interface),
                    member: String(cString: member), arguments: Variant(borrowing: arguments))
                Box<(Signal) -> Void>.value(at: box)?(signal)
            }, Box<(Signal) -> Void>.retain(handler), releaseBox)
        return Subscription { g_dbus_connection_signal_unsubscribe(connection.pointer, id) }
    }
}
