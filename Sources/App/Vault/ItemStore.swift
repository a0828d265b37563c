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
    func keepsItemsInClear() throws -> Bool
    var purgeAdvice: Message? { get }
}

extension ItemStore {
    func paths(of type: Keyring.ItemType) throws -> [String] { try paths(of: [type])[type] ?? [] }

    /// Reads every item of a type.
    func items<Value>(_ type: Keyring.ItemType, parse: ([UInt8]) throws -> Value) throws -> [Keyring.Item<
        Value
    >] {
        let paths = try paths(of: type)
        // While the lock is being turned on, each account can be there twice.
        guard paths.count <= 2 * Limits.accounts else {
            throw Failure(.keyringOverfull, ["count": Limits.accounts])
        }
        return try items(at: paths, parse: parse)
    }
}

extension Keyring: ItemStore {}
