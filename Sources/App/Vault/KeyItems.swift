import Keyring
import Support

// The keys that write backups and read a followed vault, each as JSON in an item of its own type. A crash of the
// keyring can leave an item empty, which counts as no key.
extension Vault {
    package func key<Key: Decodable>(_ type: Keyring.ItemType, id: String) throws -> Key? {
        guard let text = try items(type, id: id).first?.value.get(), !text.isEmpty else { return nil }
        return try JSON.decode(Key.self, from: text)
    }

    package func hasKey(_ type: Keyring.ItemType) throws -> Bool { try !store.items(type) { _ in }.isEmpty }

    package func setKey(_ key: some Encodable, _ type: Keyring.ItemType, id: String) throws {
        let value = try JSON.encode(key, style: .ascii)
        try prepare()
        try exclusively {
            guard let item = try items(type, id: id).first else {
                try store.create(type, id: id, value: value)
                return
            }
            try store.setValue(value, at: item.path)
        }
    }

    package func deleteKey(_ type: Keyring.ItemType, id: String) throws {
        try exclusively { for item in try items(type, id: id) { try store.delete(at: item.path) } }
    }

    private func items(_ type: Keyring.ItemType, id: String) throws -> [SealedStore.Item<String>] {
        try store.items(type) { String(decoding: $0, as: UTF8.self) }.filter { $0.id == id }
    }
}
