import Keyring

/// What the vault needs of a keyring. `Keyring` documents each call, and unit tests have one in memory.
package protocol ItemStore: AnyObject {
    func items<Value>(_ type: Keyring.ItemType, parse: ([UInt8]) throws -> Value) throws -> [Keyring.Item<
        Value
    >]
    func ids(at paths: [String]) throws -> [String]
    func hasItem(_ type: Keyring.ItemType, withAnyID ids: Set<String>, among paths: [String]) throws -> Bool
    func prepare() throws
    func create(_ type: Keyring.ItemType, id: String, value: String) throws
    func setValue(_ value: String, at path: String) throws
    func setType(_ type: Keyring.ItemType, id: String, at path: String) throws
    func delete(at path: String) throws
    func settle()
}

extension Keyring: ItemStore {}
