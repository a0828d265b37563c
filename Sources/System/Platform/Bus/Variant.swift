import CGLib

/// Owns a `GVariant`. Reading one as the wrong type gives nil or nothing, so a peer's reply cannot trap.
package final class Variant: @unchecked Sendable {
    package let pointer: OpaquePointer

    /// Takes ownership of a full or a floating reference.
    package init(taking pointer: OpaquePointer) { self.pointer = g_variant_take_ref(pointer) }

    package convenience init(borrowing pointer: OpaquePointer) { self.init(taking: g_variant_ref(pointer)) }

    deinit { g_variant_unref(pointer) }

    package static func string(_ text: String) -> Variant { Variant(taking: g_variant_new_string(text)) }
    package static func bool(_ flag: Bool) -> Variant { Variant(taking: g_variant_new_boolean(flag ? 1 : 0)) }
    package static func uint32(_ number: UInt32) -> Variant { Variant(taking: g_variant_new_uint32(number)) }
    package static func int32(_ number: Int32) -> Variant { Variant(taking: g_variant_new_int32(number)) }
    package static func int64(_ number: Int) -> Variant { Variant(taking: g_variant_new_int64(number)) }
    package static func double(_ number: Double) -> Variant { Variant(taking: g_variant_new_double(number)) }
    package static func boxed(_ inner: Variant) -> Variant {
        Variant(taking: g_variant_new_variant(inner.pointer))
    }

    /// Makes an object path. It must be valid, such as one that a peer has sent as an object path.
    package static func objectPath(_ path: String) -> Variant {
        Variant(taking: g_variant_new_object_path(path))
    }

    /// Makes an object path from any string, or returns nil if it is not valid.
    package static func objectPath(checking path: String) -> Variant? {
        g_variant_is_object_path(path) != 0 ? objectPath(path) : nil
    }

    package static func objectPaths(_ paths: [String]) -> Variant { array(of: "o", paths.map(objectPath)) }

    package static func tuple(_ fields: [Variant]) -> Variant {
        withExtendedLifetime(fields) {
            Variant(taking: g_variant_new_tuple(fields.map(\.pointer), gsize(fields.count)))
        }
    }

    /// Makes an array. `type` is the elements' signature, which cannot be inferred if there are none.
    package static func array(of type: String, _ elements: [Variant]) -> Variant {
        withExtendedLifetime(elements) {
            withType(type) {
                Variant(taking: g_variant_new_array($0, elements.map(\.pointer), gsize(elements.count)))
            }
        }
    }

    /// An `a{ss}`.
    package static func strings(_ entries: [String: String]) -> Variant {
        array(of: "{ss}", entries.map { entry($0, .string($1)) })
    }

    /// An `a{sv}`.
    package static func dictionary(_ entries: [String: Variant]) -> Variant {
        array(of: "{sv}", entries.map { entry($0, .boxed($1)) })
    }

    package var signature: String { String(cString: g_variant_get_type_string(pointer)) }

    package var objectPath: String? { unboxed.signature == "o" ? string : nil }

    /// A string's or an object path's text.
    package var string: String? {
        let inner = unboxed
        return ["s", "o"].contains(inner.signature)
            ? String(cString: g_variant_get_string(inner.pointer, nil)) : nil
    }

    package var bool: Bool? { unboxed.signature == "b" ? g_variant_get_boolean(unboxed.pointer) != 0 : nil }
    package var double: Double? { unboxed.signature == "d" ? g_variant_get_double(unboxed.pointer) : nil }

    package var int: Int? {
        switch unboxed.signature {
        case "i": Int(g_variant_get_int32(unboxed.pointer))
        case "u": Int(g_variant_get_uint32(unboxed.pointer))
        case "t": Int(clamping: g_variant_get_uint64(unboxed.pointer))
        case "x": Int(g_variant_get_int64(unboxed.pointer))
        default: nil
        }
    }

    /// A tuple's fields, an array's elements or a dictionary's entries.
    package var children: [Variant] { unboxed.contents }

    package subscript(index: Int) -> Variant? { children.dropFirst(index).first }

    package subscript(key: String) -> Variant? { children.first { $0[0]?.string == key }?[1] }

    private var unboxed: Variant { signature == "v" ? contents[0].unboxed : self }

    private var contents: [Variant] {
        guard g_variant_is_container(pointer) != 0 else { return [] }
        return (0..<g_variant_n_children(pointer)).map {
            Variant(taking: g_variant_get_child_value(pointer, $0))
        }
    }

    private static func entry(_ key: String, _ value: Variant) -> Variant {
        Variant(taking: g_variant_new_dict_entry(g_variant_new_string(key), value.pointer))
    }

    private static func withType(_ signature: String, _ body: (OpaquePointer?) -> Variant) -> Variant {
        let type = g_variant_type_new(signature)
        defer { g_variant_type_free(type) }
        return body(type)
    }
}

extension Variant {
    /// Reads GLib's own form of a value. Whatever is damaged in it reads as empty.
    package convenience init(serialised bytes: [UInt8], as signature: String) {
        let contents = g_bytes_new(bytes, gsize(bytes.count))
        let type = g_variant_type_new(signature)
        defer {
            g_bytes_unref(contents)
            g_variant_type_free(type)
        }
        self.init(taking: g_variant_ref_sink(g_variant_new_from_bytes(type, contents, 0)))
    }

    package var bytes: [UInt8]? {
        guard signature == "ay" else { return nil }
        return Array(
            UnsafeRawBufferPointer(
                start: g_variant_get_data(pointer), count: Int(g_variant_get_size(pointer))))
    }
}
