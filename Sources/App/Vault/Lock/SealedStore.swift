import Access
import Keyring
import Sealing
import Support

/// A keyring as the lock shows it. While the lock is on, what is written is sealed, and what is read is opened.
/// Copies of one item are read as one, and an item whose key is out of reach is left out. It keeps no key between
/// calls.
final class SealedStore {
    struct Item<Value> {
        let path: String
        let id: String
        let value: Result<Value, Failure>
    }

    /// What the items of some types hold.
    struct Reading {
        var copies: [Copy] = []
        /// The sealed items that the open lock has no key for, by the standing of the key that they need.
        var outOfReach: [(keyID: String?, standing: KeyRing.Standing?)] = []
        /// The unsealed keys that have turned up beside the lock.
        var untrusted: [Copy] = []
    }

    typealias Found = [Keyring.ItemType: [String]]

    private struct Place {
        let name: ItemName
        let isSealed: Bool
        /// The paths of the copies that were merged into it.
        var others: [String] = []
    }

    /// How often a read starts again because another program has changed the items under it.
    private static let mostReads = 20

    let keyring: any ItemStore
    let keyStore: UnlockedKeyStore
    /// Keys that other processes do not have.
    var privateKeys: UnlockedKeys?

    /// The ids of the live keys at the last search; nil while the lock is off.
    private(set) var lockIDs: [String]?
    /// The standings of the keys that the last read lacked, one for each item.
    private(set) var outOfReach: [KeyRing.Standing?] = []
    private var found = Found()
    private var readRing: KeyRing?
    private var places: [String: Place] = [:]
    /// The new paths of items that had to be made anew, by their old paths.
    private var moved: [String: String] = [:]

    init(_ keyring: any ItemStore, keyStore: UnlockedKeyStore) {
        self.keyring = keyring
        self.keyStore = keyStore
    }

    // MARK: The lock

    var unlocked: UnlockedKeys? { privateKeys ?? keyStore.read() }

    /// The live keys that are at hand. There are none while the lock is closed or off.
    var openKeys: KeysByID { unlocked?.keys.filter { lockIDs?.contains($0.key) == true } ?? [:] }

    /// Finds the lock, which need not be open for that.
    func findLock() throws { try search([]) { _ in } }

    /// Throws if the last search found the lock closed.
    func requireOpen() throws {
        guard lockIDs != nil, openKeys.isEmpty else { return }
        if try ring().isDamaged { throw Failure(.damagedLock) }
        throw KeyringUnavailable.closed
    }

    /// The ring as the last search found it.
    func ring() throws -> KeyRing {
        let ring = try readRing ?? keyring.ring(among: found)
        readRing = ring
        return ring
    }

    /// Finds the lock and the items of these types, and hands them to `read`. If that fails because an item has gone
    /// meanwhile, it starts again.
    func search<Value>(_ types: [Keyring.ItemType], read: (Found) throws -> Value) throws -> Value {
        let wanted = types + types.compactMap(\.sealed) + KeyRing.Standing.all.map(\.itemType)
        found = try keyring.paths(of: wanted)
        for _ in 1..<Self.mostReads {
            do { return try identifyLock(then: read) } catch  where error as? KeyringUnavailable != .closed {
                let before = found
                found = try keyring.paths(of: wanted)
                if found == before { throw error }
            }
        }
        return try identifyLock(then: read)
    }

    private func identifyLock<Value>(then read: (Found) throws -> Value) throws -> Value {
        readRing = nil
        var ids = try keyring.ids(at: found[.lock] ?? [])
        // One key that is open, and known to be stored, needs no look at any value.
        let unlocked = ids.isEmpty ? nil : unlocked
        let isOneOpenKey =
            lockItemCount == 1 && unlocked?.areStored == true && ids.allSatisfy { unlocked?.keys[$0] != nil }
        if !ids.isEmpty && !isOneOpenKey { ids = try ring().live.map(\.id) }
        lockIDs = ids.isEmpty ? nil : ids
        return try read(found)
    }

    private var lockItemCount: Int {
        KeyRing.Standing.all.map { found[$0.itemType]?.count ?? 0 }.reduce(0, +)
    }

    // MARK: Reading

    func items<Value>(_ type: Keyring.ItemType, parse: ([UInt8]) throws -> Value) throws -> [Item<Value>] {
        try search([type]) { found in
            try requireOpen()
            let reading = try open([type], among: found, toSealed: lockIDs != nil)
            outOfReach = reading.outOfReach.map(\.standing)
            // Where there has never been a lock, every copy was made by hand.
            let all =
                lockItemCount == 0
                ? reading.copies.flatMap { Copies.merging([$0]) } : Copies.merging(reading.copies)
            return all.map { copies in
                let main = copies.main
                places[main.path] = Place(
                    name: main.name, isSealed: main.isSealed, others: copies.others.map(\.path))
                moved[main.path] = nil
                return Item(
                    path: main.path, id: main.name.id,
                    value: Result { try parse(copies.value.get()) }.mapError { Failure($0) })
            }
        }
    }

    /// Reads the items that a search has found, and opens those that it can.
    func open(_ types: [Keyring.ItemType], among found: Found, toSealed: Bool) throws -> Reading {
        let listed = types.flatMap { type in
            found[type, default: []].map { (path: $0, type: type, isSealed: false) }
                + (type.sealed.flatMap { found[$0] } ?? []).map { (path: $0, type: type, isSealed: true) }
        }
        // While the lock is being turned on, each account can be there twice.
        guard listed.count <= 2 * Limits.accounts * types.count else {
            throw Failure(.keyringOverfull, ["count": Limits.accounts])
        }
        // The ids come last, so that an item which goes before its value is read makes the search start again.
        let values = try keyring.items(at: listed.map(\.path)) { $0 }
        let ids = try keyring.ids(at: listed.map(\.path))
        let liveKeys = openKeys
        var reading = Reading()
        for (place, (item, id)) in zip(listed, zip(values, ids)) {
            let name = ItemName(type: place.type, id: id)
            func copy(_ value: Result<[UInt8], Failure>, isSettled: Bool) -> Copy {
                Copy(
                    path: place.path, name: name, isSealed: place.isSealed, isSettled: isSettled, value: value
                )
            }
            guard place.isSealed, let bytes = try? item.value.get(), !bytes.isEmpty else {
                let whole = copy(item.value, isSettled: place.isSealed == toSealed)
                let isTrusted = try place.isSealed || !place.type.hasAuthority || trustsPlainKeys()
                if isTrusted { reading.copies.append(whole) } else { reading.untrusted.append(whole) }
                continue
            }
            let sealed = SealedValue(bytes)
            if let sealed, let value = name.open(sealed, with: liveKeys) {
                reading.copies.append(copy(.success(value), isSettled: toSealed && sealed.keyID != nil))
            } else if let sealed,
                let value = try name.open(sealed, with: ring().expanding(privateKeys?.keys ?? liveKeys))
            {
                reading.copies.append(copy(.success(value), isSettled: false))
            } else if let sealed, try !hasKey(sealed.keyID) {
                reading.outOfReach.append(
                    (sealed.keyID, try standing(ofMissingKey: sealed.keyID)))
            } else {
                reading.copies.append(copy(.failure(Failure(.cannotUnseal)), isSettled: true))
            }
        }
        return reading
    }

    private func trustsPlainKeys() throws -> Bool {
        guard lockIDs != nil else { return true }
        let keys = openKeys
        return try ring().terms(under: keys).contains(where: \.trustsPlainKeys)
    }

    /// Whether the key is at hand, so that an item which it does not open is damaged.
    private func hasKey(_ id: String?) throws -> Bool {
        let keys = privateKeys?.keys ?? openKeys
        let holders = try ring().current.filter { $0.holds(key: id) }
        let isAtHand = { (entry: KeyRing.Entry) in keys[entry.id] != nil }
        return id == nil
            ? !holders.isEmpty && holders.allSatisfy(isAtHand) : holders.contains(where: isAtHand)
    }

    private func standing(ofMissingKey id: String?) throws -> KeyRing.Standing? {
        let keys = openKeys
        return try ring().current.filter { keys[$0.id] == nil && $0.holds(key: id) }.map(\.standing).min()
    }

    // MARK: Writing

    @discardableResult
    func create(_ type: Keyring.ItemType, id: String, value: String) throws -> String? {
        let name = ItemName(type: type, id: id)
        let path = try create(name, value: Array(value.utf8), isSealed: lockIDs != nil)
        if let path { places[path] = Place(name: name, isSealed: lockIDs != nil) }
        return path
    }

    @discardableResult
    func create(_ name: ItemName, value: [UInt8], isSealed: Bool) throws -> String? {
        let type = isSealed ? name.type.sealed ?? name.type : name.type
        return try keyring.create(type, id: name.id, value: stored(value, as: name, isSealed: isSealed))
    }

    func setValue(_ value: String, at path: String) throws {
        let place = try place(of: path)
        // Copies give way to a new item, or two machines could each keep the one that the other deletes.
        guard place.others.isEmpty, place.isSealed == (lockIDs != nil) else {
            return try replace(path, with: value, as: place.name)
        }
        try keyring.setValue(
            stored(Array(value.utf8), as: place.name, isSealed: place.isSealed), at: current(path))
    }

    /// `value` is the item's. Sealed, it is bound to its type and its id, and no call changes both at once, so
    /// the item is made anew.
    func setType(_ type: Keyring.ItemType, id: String, at path: String, value: String?) throws {
        let place = try place(of: path)
        let name = ItemName(type: type, id: id)
        guard lockIDs != nil || !place.others.isEmpty else {
            try keyring.setType(type, id: id, at: current(path))
            places[current(path)] = Place(name: name, isSealed: false)
            return
        }
        // An item that cannot be read keeps its place, since its value cannot be copied.
        if let value { try replace(path, with: value, as: name) }
    }

    func delete(at path: String) throws {
        while let other = places[current(path)]?.others.popLast() { try keyring.delete(at: other) }
        try keyring.delete(at: current(path))
        moved[path] = nil
    }

    /// The text to store for a value.
    func stored(_ value: [UInt8], as name: ItemName, isSealed: Bool) throws -> String {
        guard isSealed else { return String(decoding: value, as: UTF8.self) }
        guard let (id, key) = openKeys.min(by: { $0.key < $1.key }) else { throw KeyringUnavailable.closed }
        return name.seal(value, with: (id, key))
    }

    private func current(_ path: String) -> String { moved[path] ?? path }

    private func place(of path: String) throws(Failure) -> Place {
        guard let place = places[current(path)] else { throw Failure(.itemGone) }
        return place
    }

    private func replace(_ path: String, with value: String, as name: ItemName) throws {
        let new = try create(name.type, id: name.id, value: value)
        try delete(at: path)
        moved[path] = new
    }

}
