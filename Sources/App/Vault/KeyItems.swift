import Keyring
import Support

// The keys that write backups and read a followed vault, each as JSON in an item of its own type.
extension Vault {
    package func key<Key: Decodable>(_ type: Keyring.ItemType, id: String) throws -> Key? {
        try items(type, id: id).first.map { try JSON.decode(Key.self, from: $0.value.get()) }
    }

    package func hasKey(_ type: Keyring.ItemType) throws -> Bool { try !store.paths(of: type).isEmpty }

    package func setKey(_ key: some Encodable, _ type: Keyring.ItemType, id: String) throws {
        let value = try JSON.encode(key, style: .ascii)
        try store.prepare()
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

    private func items(_ type: Keyring.ItemType, id: String) throws -> [Keyring.Item<String>] {
        let all = try store.items(type) { String(decoding: $0, as: UTF8.self) }
        return zip(all, try store.ids(at: all.map(\.path))).filter { $1 == id }.map(\.0)
    }
}
