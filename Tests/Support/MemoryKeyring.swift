import Accounts
import Context
import Folders
import Keyring
import Names
import Platform
import Sealing
import Support
import Vault

/// A keyring in memory, which lists its items in the order that they were made. It brings a home folder
/// and a clock, and so a whole context.
package final class MemoryKeyring: ItemStore, @unchecked Sendable {
    package struct Stored: Equatable {
        package var type: Keyring.ItemType
        package var id: String
        package var value: String
    }

    package var stored: [Int: Stored] = [:]
    package private(set) var valuesRead = 0
    /// In Unix seconds.
    package var now = 1_800_000_000
    package var warnings: [Failure] = []
    /// What `settle` answers.
    package var unconfirmedSave: Failure?
    /// After this many more writes each one fails, as if the writer had been killed.
    package var writesUntilKill: Int?
    package var hasNoPassword = false
    /// Whether a kill while an item is made leaves it without a value, as in GNOME Keyring.
    package var leavesEmptyItem = false
    package var listsNewestFirst = false
    /// The number of the newest item.
    package var made = 0
    package let folder: Scratch
    /// Stands for checkemd. Without it the lock is closed.
    package var watcher: WatcherPresence?

    /// Each item is its id and its value.
    package init(current: [(String, String)] = [], removed: [(String, String)] = []) throws {
        folder = try Scratch()
        watcher = try WatcherPresence(Locations(under: folder.path))
        for (id, value) in current { try create(.account, id: id, value: value) }
        for (id, value) in removed { try create(.removed, id: id, value: value) }
    }

    package var context: Context {
        var clock = Clock()
        clock.milliseconds = { self.now * 1000 }
        clock.uptime = { self.now }
        clock.sleep = { self.now = $0 }
        var dependencies = Context.Dependencies(
            locations: Locations(under: folder.path), clock: clock, openStore: { _ in self },
            warn: { self.warnings.append($0) })
        dependencies.folders = .inProcess
        dependencies.lockCost = WrappedKey.Cost(mebibytes: 1, passes: 1)
        return Context(dependencies, prompting: .interactive)
    }

    /// The kernel would keep the key of an open lock for hours.
    deinit { try? UnlockedKeyStore(Locations(under: folder.path)) { 0 }.end() }

    package var vault: Vault { context.vault }

    /// "id issuer" for each account.
    package func listing(_ state: AccountState = .current) throws -> [String] {
        try vault.accounts(state).value.map { "\($0.id) \($0.issuer)" }
    }

    package func account(_ query: String, _ state: AccountState = .current) throws -> Account {
        try vault.accounts(state).value.picked(by: query)
    }

    package func paths(of types: [Keyring.ItemType]) -> [Keyring.ItemType: [String]] {
        Dictionary(
            grouping: stored.filter { types.contains($1.type) }.sorted {
                ($0.key < $1.key) != listsNewestFirst
            }, by: \.value.type
        ).mapValues { $0.map { "\($0.key)" } }
    }

    package func items<Value>(at paths: [String], parse: ([UInt8]) throws -> Value) throws -> [Keyring.Item<
        Value
    >] {
        try paths.map { path in
            valuesRead += 1
            let bytes = Array(try stored[number(path)]?.value.utf8 ?? "".utf8)
            return Keyring.Item(path: path, value: Result { try parse(bytes) }.mapError { Failure($0) })
        }
    }

    package func ids(at paths: [String]) throws -> [String] {
        try paths.compactMap { try stored[number($0)]?.id }
    }

    @discardableResult
    package func create(_ type: Keyring.ItemType, id: String, value: String) throws -> String? {
        made += 1
        if writesUntilKill == 0 && leavesEmptyItem { stored[made] = Stored(type: type, id: id, value: "") }
        try write()
        stored[made] = Stored(type: type, id: id, value: value)
        return "\(made)"
    }

    package func setValue(_ value: String, at path: String) throws {
        try write()
        stored[try number(path)]?.value = value
    }

    package func setType(_ type: Keyring.ItemType, id: String, at path: String) throws {
        try write()
        stored[try number(path)]?.type = type
        stored[try number(path)]?.id = id
    }

    package func delete(at path: String) throws {
        try write()
        stored[try number(path)] = nil
    }
    package func prepare() {}
    package func announce() {}
    package func revision() -> KeyringRevision? { nil }
    package var purgeAdvice: Message? { nil }
    package func keepsItemsInClear() -> Bool { hasNoPassword }
    package func settle() -> Failure? { unconfirmedSave.take() }

    private func write() throws {
        guard writesUntilKill != 0 else { throw TestFailure("killed") }
        writesUntilKill? -= 1
    }

    private func number(_ path: String) throws -> Int {
        guard let number = Int(path), stored[number] != nil else {
            throw TestFailure("there is no item \(path)")
        }
        return number
    }
}
