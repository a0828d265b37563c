import CGLib
import Support

/// Owns a `GSettings`, for the settings of GNOME and of GTK.
package struct DesktopSettings {
    private let settings: Owned<UnsafeMutablePointer<GSettings>>
    private let keys: Set<String>

    /// Opens a schema, or returns nil if it is not installed. GLib itself would end the process.
    package init?(schema name: String, path: String? = nil) {
        // GLib would end the process for a malformed path too.
        let isWellFormed =
            path.map { $0.hasPrefix("/") && $0.hasSuffix("/") && $0.firstRange(of: "//") == nil } ?? true
        guard isWellFormed, let source = g_settings_schema_source_get_default(),
            let schema = g_settings_schema_source_lookup(source, name, 1)
        else { return nil }
        defer { g_settings_schema_unref(schema) }
        let list = g_settings_schema_list_keys(schema)
        defer { g_strfreev(list) }
        keys = Set((0..<Int(g_strv_length(list))).compactMap { list?[$0].map { String(cString: $0) } })
        settings = Owned(g_settings_new_full(schema, nil, path))
    }

    /// The value of a key, or nil if this version of the desktop lacks it.
    package subscript(key: String) -> Variant? {
        keys.contains(key) ? Variant(taking: g_settings_get_value(settings.pointer, key)) : nil
    }

    package var values: [Variant] { keys.compactMap { self[$0] } }

    /// Changes a setting, and returns once it is saved.
    package func set(_ key: String, to value: Variant) throws(Failure) {
        guard self[key]?.signature == value.signature,
            g_settings_set_value(settings.pointer, key, value.pointer) != 0
        else {
            throw Failure(.settingNotWritable, ["key": key.quoted])
        }
        g_settings_sync()
    }

    /// Calls `handler` when a setting changes. GLib reports only keys that have been read.
    @MainActor
    package func onChange(_ handler: @escaping MainLoop.Handler) -> Subscription {
        let changed: @convention(c) (gpointer?, gpointer?, gpointer?) -> Void = { _, _, box in
            Box<MainLoop.Handler>.value(at: box)?()
        }
        let id = g_signal_connect_data(
            settings.raw, "changed", unsafeBitCast(changed, to: GCallback.self),
            Box<MainLoop.Handler>.retain(handler),
            { box, _ in releaseBox(box) }, GConnectFlags(rawValue: 0))
        return Subscription { [settings] in g_signal_handler_disconnect(settings.raw, id) }
    }
}
