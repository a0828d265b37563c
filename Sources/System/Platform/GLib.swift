import CGLib
import Support

/// A `GError`, copied out.
package struct GLibError: Explained {
    package let message: String
    /// The D-Bus error's name, if it came over the bus.
    package let remoteName: String?
    package let isTimeout: Bool

    /// Frees `error`.
    package init(taking error: UnsafeMutablePointer<GError>) {
        defer { g_error_free(error) }
        remoteName = String(taking: g_dbus_error_get_remote_error(error))
        isTimeout = g_error_matches(error, g_io_error_quark(), CInt(G_IO_ERROR_TIMED_OUT.rawValue)) != 0
        g_dbus_error_strip_remote_error(error)
        let text = String(cString: error.pointee.message)
        // KeePassXC's errors are a name alone.
        message = text.hasPrefix("Error return with empty body") ? remoteName ?? text : text
    }

    package init(_ message: String) {
        self.message = message
        remoteName = nil
        isTimeout = false
    }

    package var failure: Failure { Failure(message.printable) }

    /// As in "cannot store the account: …".
    package func failure(to action: String) -> Failure { failure.at("cannot \(action)") }
}

package typealias GErrorSlot = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>

/// Calls a function that reports failure through a `GError **`.
@discardableResult
package func checked<Result>(_ call: (GErrorSlot) -> Result?) throws(GLibError) -> Result {
    var error: UnsafeMutablePointer<GError>?
    let result = call(&error)
    if let error { throw GLibError(taking: error) }
    guard let result else { throw GLibError("there was no answer") }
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
