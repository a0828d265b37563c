import CSecret
import Platform

/// A key that libsecret has agreed on with the provider, under which values cross the bus.
final class Encryption {
    /// The timeout, which is that of any other call on the bus.
    private static let callSeconds = 25

    /// The provider's object for this key.
    let path: String
    private let service: Owned<UnsafeMutablePointer<SecretService>>

    init() throws(GLibError) {
        let service = try withTimeLimit(seconds: Self.callSeconds) { limit throws(GLibError) in
            // Avoid libsecret's shared instance, which outlives its provider until the main loop has turned.
            let service = Owned(
                try checked {
                    secret_service_open_sync(secret_service_get_type(), nil, SECRET_SERVICE_NONE, limit, $0)
                })
            checkem_deafen_service(service.pointer)
            _ = try checked { secret_service_ensure_session_sync(service.pointer, limit, $0) }
            return service
        }
        path = String(cString: try checked { _ in secret_service_get_session_dbus_path(service.pointer) })
        self.service = service
    }

    func encrypt(_ text: String) throws(GLibError) -> Variant {
        let value = secret_value_new(text, -1, "text/plain")
        defer { secret_value_unref(UnsafeMutableRawPointer(value)) }
        return Variant(taking: try checked { _ in secret_service_encode_dbus_secret(service.pointer, value) })
    }

    /// Lends the value, which libsecret wipes afterwards. Returns false if it is under another key.
    func decrypt(_ encrypted: Variant, body: (UnsafeRawBufferPointer) -> Void) -> Bool {
        guard let value = secret_service_decode_dbus_secret(service.pointer, encrypted.pointer) else {
            return false
        }
        defer { withExtendedLifetime(encrypted) { secret_value_unref(UnsafeMutableRawPointer(value)) } }
        var length: gsize = 0
        let bytes = secret_value_get(value, &length)
        body(UnsafeRawBufferPointer(start: bytes, count: Int(length)))
        return true
    }
}
