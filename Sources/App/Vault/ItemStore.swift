import Keyring
import Support

/// What the vault needs of a keyring. `Keyring` documents each call, and unit tests have one in memory.
package protocol ItemStore: AnyObject {
    func items<Value>(_ type: Keyring.ItemType, parse: ([UInt8]) throws -> Value) throws -> [Keyring.Item<
        Value
    >]
    func ids(at paths: [String]) throws -> [String]
    func has(_ type: Keyring.ItemType) throws -> Bool
    func prepare() throws
    func create(_ type: Keyring.ItemType, id: String, value: String) throws
    func setValue(_ value: String, at path: String) throws
    func setType(_ type: Keyring.ItemType, id: String, at path: String) throws
    func delete(at path: String) throws
    func settle() -> Failure?
}

extension Keyring: ItemStore {}
