import Basics
import CSecret
import Platform

/// The Secret Service's calls, to one run of one provider. Every value goes through libsecret's encryption.
final class Session {
    /// The provider's unique bus name.
    let owner: String
    let bus: Bus
    private(set) lazy var provider = Provider(owner: owner, on: bus)
    private let service: Owned<UnsafeMutablePointer<SecretService>>

    init(bus: Bus, owner: String) throws(GLibError) {
        self.bus = bus
        self.owner = owner
        // Not libsecret's shared instance, which outlives its provider until the main loop has turned.
        service = Owned(
            try checked {
                secret_service_open_sync(secret_service_get_type(), nil, SECRET_SERVICE_NONE, nil, $0)
            })
        checkem_deafen_service(service.pointer)
    }

    private func endpoint(_ interface: String, at path: String = "/org/freedesktop/secrets") -> Bus.Endpoint {
        Bus.Endpoint(owner, path, "org.freedesktop.Secret.\(interface)")
    }

    func defaultCollection() throws(GLibError) -> String? {
        try bus.call(endpoint("Service").call("ReadAlias", .string("default")))[0]?.string.flatMap {
            $0 == "/" ? nil : $0
        }
    }

    func collections() throws(GLibError) -> [String] {
        try paths(from: endpoint("Service").get("Collections"))
    }

    func isLocked(_ collection: String) throws(GLibError) -> Bool {
        try bus.call(endpoint("Collection", at: collection).get("Locked"))[0]?.bool != false
    }

    func search(_ collection: String, for type: Keyring.ItemType, id: String? = nil) throws(GLibError)
        -> [String]
    {
        var attributes = type.attributes
        attributes["id"] = id
        return try paths(
            from: endpoint("Collection", at: collection).call("SearchItems", .strings(attributes)))
    }

    func get(_ property: String, ofItems paths: [String]) -> [Bus.Reply] {
        bus.call(all: paths.map { endpoint("Item", at: $0).get(property) })
    }

    /// Lends each value that the provider is willing to give. libsecret wipes them afterwards.
    func readValues(of paths: [String], body: (_ path: String, _ value: UnsafeRawBufferPointer) -> Void)
        throws(GLibError)
    {
        guard !paths.isEmpty else { return }
        let values = try checked { error in
            paths.withCStrings {
                secret_service_get_secrets_for_dbus_paths_sync(service.pointer, $0, nil, error)
            }
        }
        defer { g_hash_table_unref(values) }
        for path in paths {
            guard let value = g_hash_table_lookup(values, path) else { continue }
            var length: gsize = 0
            let bytes = secret_value_get(OpaquePointer(value), &length)
            body(path, UnsafeRawBufferPointer(start: bytes, count: Int(length)))
        }
    }

    /// May show the provider's prompt, and waits for the answer.
    func unlock(_ paths: [String]) throws(GLibError) {
        try checked { error in
            paths.withCStrings { secret_service_unlock_dbus_paths_sync(service.pointer, $0, nil, nil, error) }
        }
    }

    func createDefaultCollection() throws(GLibError) {
        let path = try withProperties(["Collection.Label": .string("Default keyring")]) {
            secret_service_create_collection_dbus_path_sync(
                service.pointer, $0, "default", SECRET_COLLECTION_CREATE_NONE, nil, $1)
        }
        g_free(path)
    }

    func createItem(in collection: String, label: String, attributes: [String: String], value: String)
        throws(GLibError)
    {
        let secret = try Value(value, for: service.pointer)
        let path = try withProperties(["Item.Label": .string(label), "Item.Attributes": .strings(attributes)])
        {
            secret_service_create_item_dbus_path_sync(
                service.pointer, collection, $0, secret.pointer, SECRET_ITEM_CREATE_NONE, nil, $1)
        }
        g_free(path)
    }

    /// Edits in place: on KeePassXC, storing over another process's item blocks on a dialog.
    func setValue(_ value: String, of path: String) throws(GLibError) {
        let secret = try Value(value, for: service.pointer)
        let encoded = try checked { _ in secret_service_encode_dbus_secret(service.pointer, secret.pointer) }
        try bus.call(endpoint("Item", at: path).call("SetSecret", Variant(taking: encoded)))
    }

    /// Keeps the item's other attributes.
    func changeAttributes(of path: String, to changed: [String: String]) throws(GLibError) {
        let item = endpoint("Item", at: path)
        var attributes: [String: String] = [:]
        for entry in try bus.call(item.get("Attributes"))[0]?.children ?? [] {
            // KeePassXC lists an entry's own fields too, in capitals, and refuses to have some set.
            guard let name = entry[0]?.string, name.first?.isUppercase == false else { continue }
            attributes[name] = entry[1]?.string
        }
        try bus.call(item.set("Attributes", to: .strings(attributes.merging(changed) { $1 })))
    }

    func delete(_ path: String) throws(GLibError) {
        let deleted = try checked {
            secret_service_delete_item_dbus_path_sync(service.pointer, path, nil, $0)
        }
        guard deleted != 0 else { throw GLibError("the keyring's prompt was dismissed") }
    }

    private func paths(from call: Bus.Call) throws(GLibError) -> [String] {
        try bus.call(call)[0]?.children.compactMap(\.string) ?? []
    }

    private func withProperties<Result>(
        _ properties: [String: Variant], call: (OpaquePointer?, GErrorSlot) -> Result?
    ) throws(GLibError) -> Result {
        let table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nil)
        defer { withExtendedLifetime(properties) { g_hash_table_unref(table) } }
        for (name, value) in properties {
            g_hash_table_insert(
                table, g_strdup("org.freedesktop.Secret.\(name)"), UnsafeMutableRawPointer(value.pointer))
        }
        return try checked { call(table, $0) }
    }

    /// Owns a `SecretValue` that is ready to be sent.
    private struct Value: ~Copyable {
        let pointer: OpaquePointer?

        init(_ text: String, for service: UnsafeMutablePointer<SecretService>) throws(GLibError) {
            try checked { secret_service_ensure_session_sync(service, nil, $0) }
            pointer = secret_value_new(text, -1, "text/plain")
        }

        deinit { secret_value_unref(UnsafeMutableRawPointer(pointer)) }
    }
}
