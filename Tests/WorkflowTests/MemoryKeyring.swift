import Accounts
import Context
import Crypto
import Keyring
import Support
import TestSupport
import Vault

/// A keyring in memory, which lists its items in the order that they were made.
final class MemoryKeyring: ItemStore {
    struct Stored {
        var type: Keyring.ItemType
        var id: String
        var value: String
    }

    var stored: [Int: Stored] = [:]
    private(set) var valuesRead = 0
    private(set) var idsRead = 0
    private var made = 0
    private let folder: Scratch

    /// Each item is its id and its value.
    init(current: [(String, String)] = [], removed: [(String, String)] = []) throws {
        folder = try Scratch()
        for (id, value) in current { create(.account, id: id, value: value) }
        for (id, value) in removed { create(.removed, id: id, value: value) }
    }

    var vault: Vault { Vault(store: self, stateFolder: folder.path) }

    /// "id issuer" for each account.
    func listing(_ state: AccountState = .current) throws -> [String] {
        try vault.accounts(state).value.map { "\($0.id) \($0.issuer)" }
    }

    func account(_ query: String, _ state: AccountState = .current) throws -> Account {
        try vault.accounts(state).value.picked(by: query)
    }

    func items<Value>(_ type: Keyring.ItemType, parse: ([UInt8]) throws -> Value) -> [Keyring.Item<Value>] {
        stored.filter { $1.type == type }.sorted { $0.key < $1.key }.map { number, item in
            valuesRead += 1
            return Keyring.Item(
                path: "\(number)",
                value: Result { try parse(Array(item.value.utf8)) }.mapError { Failure($0) })
        }
    }

    func ids(at paths: [String]) throws -> [String] {
        idsRead += paths.count
        return try paths.compactMap { try stored[number($0)]?.id }
    }

    func hasItem(_ type: Keyring.ItemType, withAnyID ids: Set<String>, among paths: [String]) -> Bool {
        stored.values.contains { $0.type == type && ids.contains($0.id) }
    }

    func create(_ type: Keyring.ItemType, id: String, value: String) {
        made += 1
        stored[made] = Stored(type: type, id: id, value: value)
    }

    func setValue(_ value: String, at path: String) throws { stored[try number(path)]?.value = value }

    func setType(_ type: Keyring.ItemType, id: String, at path: String) throws {
        stored[try number(path)]?.type = type
        stored[try number(path)]?.id = id
    }

    func delete(at path: String) throws { stored[try number(path)] = nil }
    func prepare() {}
    func settle() {}

    private func number(_ path: String) throws -> Int {
        guard let number = Int(path), stored[number] != nil else {
            throw TestFailure("there is no item \(path)")
        }
        return number
    }
}

/// RFC 4226's key, whose first codes are 755224, 287082, 359152 and 969429.
let rfcKey = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

/// Each issuer has a key of its own.
func uri(_ issuer: String, name: String = "ada") -> String {
    "otpauth://totp/\(issuer):\(name)?secret=\(Secret(Array("key of \(issuer)".utf8)).base32)"
}

func hotp(counter: Int) -> String { "otpauth://hotp/Door:ada?secret=\(rfcKey)&counter=\(counter)" }
