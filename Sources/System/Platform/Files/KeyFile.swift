import CGLib

/// Owns a `GKeyFile`. Other programs' settings are only hints, so a file that cannot be read has no values.
package struct KeyFile: ~Copyable {
    private let handle = g_key_file_new()

    package init(_ path: String) { g_key_file_load_from_file(handle, path, GKeyFileFlags(rawValue: 0), nil) }

    deinit { g_key_file_unref(handle) }

    package subscript(group: String, key: String) -> String? {
        String(taking: g_key_file_get_value(handle, group, key, nil))
    }
}
