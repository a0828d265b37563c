import CGLib
import Support

/// A copy of a `GError`, or an error of our own from a call through GLib.
package struct GLibError: Explained {
    package let failure: Failure
    /// What GLib or the peer said. It is nil for an error of our own.
    package let text: String?
    /// The D-Bus error's name, if it came over the bus.
    package let remoteName: String?
    package let isTimeout: Bool

    /// Copies `error` and frees it.
    package init(taking error: UnsafeMutablePointer<GError>) {
        defer { g_error_free(error) }
        remoteName = String(taking: g_dbus_error_get_remote_error(error))
        isTimeout = g_error_matches(error, g_io_error_quark(), CInt(G_IO_ERROR_TIMED_OUT.rawValue)) != 0
        g_dbus_error_strip_remote_error(error)
        let given = String(cString: error.pointee.message)
        // KeePassXC's errors are a name alone.
        let reason = given.hasPrefix("Error return with empty body") ? remoteName ?? given : given
        text = reason
        failure = Failure(.reported, ["text": reason.printable])
    }

    /// An error of our own, for a function that otherwise throws GLib's.
    package init(_ code: Failure.Code, _ values: Message.Values = [:]) {
        failure = Failure(code, values)
        text = nil
        remoteName = nil
        isTimeout = code == .timedOut
    }

}

package typealias GErrorSlot = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>

/// Calls a function that reports failure through a `GError **`.
@discardableResult
package func checked<Result>(_ call: (GErrorSlot) -> Result?) throws(GLibError) -> Result {
    var error: UnsafeMutablePointer<GError>?
    let result = call(&error)
    if let error { throw GLibError(taking: error) }
    guard let result else { throw GLibError(.noAnswer) }
    return result
}

/// Owns one reference to a GObject.
package final class Owned<Pointer>: @unchecked Sendable {
    package let pointer: Pointer
    package let raw: UnsafeMutableRawPointer

    package init<Object>(_ pointer: UnsafeMutablePointer<Object>)
    where Pointer == UnsafeMutablePointer<Object> {
        self.pointer = pointer
        raw = UnsafeMutableRawPointer(pointer)
    }

    package init(_ pointer: OpaquePointer) where Pointer == OpaquePointer {
        self.pointer = pointer
        raw = UnsafeMutableRawPointer(pointer)
    }

    deinit { g_object_unref(raw) }
}

/// Something that calls back for as long as this value is kept.
package final class Subscription: Sendable {
    private let cancel: @Sendable () -> Void

    package init(cancel: @escaping @Sendable () -> Void) { self.cancel = cancel }

    deinit { cancel() }
}

extension String {
    /// Copies a string that GLib allocated, and frees it.
    package init?(taking text: UnsafeMutablePointer<gchar>?) {
        guard let text else { return nil }
        defer { g_free(text) }
        self.init(cString: text)
    }
}

extension [String] {
    /// Lends the strings as a NULL-terminated `const char **`.
    package func withCStrings<Result, Thrown>(
        _ body: (UnsafeMutablePointer<UnsafePointer<CChar>?>) throws(Thrown) -> Result
    ) throws(Thrown) -> Result {
        let vector = UnsafeMutablePointer<UnsafePointer<CChar>?>.allocate(capacity: count + 1)
        for (index, string) in enumerated() { vector[index] = UnsafePointer(g_strdup(string)) }
        vector[count] = nil
        defer {
            for index in indices { g_free(UnsafeMutablePointer(mutating: vector[index])) }
            vector.deallocate()
        }
        return try body(vector)
    }
}
