import Keyring
import Support

/// What the vault needs of a keyring. `Keyring` documents each call, and unit tests have one in memory.
package protocol ItemStore: AnyObject {
    func paths(of types: [Keyring.ItemType]) throws -> [Keyring.ItemType: [String]]
    func items<Value>(at paths: [String], parse: ([UInt8]) throws -> Value) throws -> [Keyring.Item<Value>]
    func ids(at paths: [String]) throws -> [String]
    func prepare() throws
    @discardableResult
    func create(_ type: Keyring.ItemType, id: String, value: String) throws -> String?
    func setValue(_ value: String, at path: String) throws
    func setType(_ type: Keyring.ItemType, id: String, at path: String) throws
    func delete(at path: String) throws
    func settle() -> Failure?
    func announce() throws
    func revision() throws -> KeyringRevision?
    func keepsItemsInClear() throws -> Bool
    var purgeAdvice: Message? { get }
}

extension Keyring: ItemStore {}
