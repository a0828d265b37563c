import Access
import Keyring
import Sealing
import Support

/// A keyring as the lock shows it. While the lock is on, what is written is sealed, and what is read is opened.
/// It keeps no key between calls.
///
/// An item that is not sealed yet is read as it is. So is one whose sealing was cut short, but only once.
final class SealedStore: ItemStore {
    private struct Place {
        let name: ItemName
        let isSealed: Bool
    }

    let keyring: any ItemStore
    let keyStore: UnlockedKeyStore
    /// Keys that other processes do not have yet.
    var privateKeys: UnlockedKeys?

    /// The ids of the lock's items at the last search; nil while the lock is off.
    private(set) var lockIDs: [String]?
    private var places: [String: Place] = [:]
    /// The plain item that a sealed one was made from, where that is still there.
    private var originals: [String: String] = [:]
    /// The new paths of items that had to be made anew, by their old paths.
    private var moved: [String: String] = [:]

    init(_ keyring: any ItemStore, keyStore: UnlockedKeyStore) {
        self.keyring = keyring
        self.keyStore = keyStore
    }

    func paths(of types: [Keyring.ItemType]) throws -> [Keyring.ItemType: [String]] {
        let found = try list(types)
        if lockIDs != nil { _ = try keys() }
        return found
    }

    /// Finds the items and the lock, which need not be open for that.
    @discardableResult
    func list(_ types: [Keyring.ItemType]) throws -> [Keyring.ItemType: [String]] {
        var found = try keyring.paths(of: types + types.compactMap(\.sealed) + [.lock])
        let locks = found[.lock] ?? []
        let listed = types.flatMap { type in
            found[type, default: []].map { (path: $0, type: type, isSealed: false) }
                + (type.sealed.flatMap { found[$0] } ?? []).map { (path: $0, type: type, isSealed: true) }
        }
        lockIDs = nil
        guard !locks.isEmpty || listed.contains(where: \.isSealed) else { return found }

        let ids = try keyring.ids(at: locks + listed.map(\.path))
        lockIDs = Array(ids.prefix(locks.count))
        for (item, id) in zip(listed, ids.dropFirst(locks.count)) {
            places[item.path] = Place(name: ItemName(type: item.type, id: id), isSealed: item.isSealed)
            moved[item.path] = nil
            originals[item.path] = nil
            if item.isSealed { found[item.type, default: []].append(item.path) }
        }
        return found
    }

    func items<Value>(at paths: [String], parse: ([UInt8]) throws -> Value) throws -> [Keyring.Item<Value>] {
        guard lockIDs != nil else { return try keyring.items(at: paths, parse: parse) }
        let items = try opened(paths)
        let repeated = Set(items.compactMap { originals[$0.path] })
        return items.filter { !repeated.contains($0.path) }.map { item in
            Keyring.Item(
                path: item.path, value: Result { try parse(item.value.get()) }.mapError { Failure($0) })
        }
    }

    func ids(at paths: [String]) throws -> [String] {
        lockIDs == nil ? try keyring.ids(at: paths) : try paths.map { try place(of: $0).name.id }
    }

    @discardableResult
    func create(_ type: Keyring.ItemType, id: String, value: String) throws -> String? {
        guard lockIDs != nil, let sealedType = type.sealed else {
            return try keyring.create(type, id: id, value: value)
        }
        let name = ItemName(type: type, id: id)
        let path = try keyring.create(sealedType, id: id, value: name.seal(value, with: keys()[0]))
        if let path { places[path] = Place(name: name, isSealed: true) }
        return path
    }

    func setValue(_ value: String, at path: String) throws {
        guard lockIDs != nil else { return try keyring.setValue(value, at: path) }
        let place = try place(of: path)
        guard place.isSealed else { return try replace(path, with: value, as: place.name) }
        try deleteOriginal(of: path)
        try keyring.setValue(place.name.seal(value, with: keys()[0]), at: moved[path] ?? path)
    }

    /// A value is bound to its type and its id, and no call changes both at once. So the item is made anew.
    func setType(_ type: Keyring.ItemType, id: String, at path: String) throws {
        guard lockIDs != nil else { return try keyring.setType(type, id: id, at: path) }
        guard let value = try opened([moved[path] ?? path]).first?.value.get() else {
            throw Failure(.itemGone)
        }
        try replace(path, with: String(decoding: value, as: UTF8.self), as: ItemName(type: type, id: id))
    }

    func delete(at path: String) throws {
        guard lockIDs != nil else { return try keyring.delete(at: path) }
        try deleteOriginal(of: path)
        try keyring.delete(at: moved.removeValue(forKey: path) ?? path)
    }

    func prepare() throws { try keyring.prepare() }
    func settle() -> Failure? { keyring.settle() }
    var purgeAdvice: Message? { keyring.purgeAdvice }
    func announce() throws { try keyring.announce() }
    func keepsItemsInClear() throws -> Bool { try lockIDs == nil && keyring.keepsItemsInClear() }

    var unlocked: UnlockedKeys? { privateKeys ?? keyStore.read() }

    /// The keys of this keyring's lock, if it is open. The first is the one to seal with.
    var openKeys: [SealingKey]? {
        let keys =
            unlocked?.keys.filter { lockIDs?.contains($0.key) == true }.sorted { $0.key < $1.key } ?? []
        return keys.isEmpty ? nil : keys.map(\.value)
    }

    func keys() throws -> [SealingKey] {
        if let openKeys { return openKeys }
        _ = try wrappedKeys()
        throw KeyringUnavailable.closed
    }

    /// Returns the lock's undamaged items, and throws if there is none.
    func wrappedKeys() throws -> [(path: String, id: String, wrapped: WrappedKey)] {
        let paths = try keyring.paths(of: .lock)
        let items = try keyring.items(at: paths, parse: WrappedKey.init(parsing:))
        if items.contains(where: {
            if case .failure(let failure) = $0.value { failure.code == .lockFromLaterVersion } else { false }
        }) {
            throw Failure(.lockFromLaterVersion)
        }
        let sound = try zip(
            items, keyring.ids(at: paths)
        )
        .compactMap { item, id in (try? item.value.get()).map { (item.path, id, $0) } }
        guard !sound.isEmpty else { throw Failure(.damagedLock) }
        return sound
    }

    private func place(of path: String) throws(Failure) -> Place {
        guard let place = places[moved[path] ?? path] else { throw Failure(.itemGone) }
        return place
    }

    /// Reads the values, and notes which plain items are there in sealed form too.
    private func opened(_ paths: [String]) throws -> [Keyring.Item<[UInt8]>] {
        let keys = try keys()
        var plain: [ItemName: [(path: String, value: [UInt8])]] = [:]
        let stored = try keyring.items(at: paths) { $0 }.map { (item: $0, place: try place(of: $0.path)) }
        for (item, place) in stored where !place.isSealed {
            if let value = try? item.value.get() { plain[place.name, default: []].append((item.path, value)) }
        }
        return stored.map { item, place in
            guard place.isSealed else { return item }
            let value = Result { () throws(Failure) in try place.name.open(item.value.get(), with: keys) }
            if let original = plain[place.name]?.first(where: { value == .success($0.value) }) {
                originals[item.path] = original.path
            }
            return Keyring.Item(path: item.path, value: value)
        }
    }

    private func replace(_ path: String, with value: String, as name: ItemName) throws {
        let new = try create(name.type, id: name.id, value: value)
        try delete(at: path)
        moved[path] = new
    }

    private func deleteOriginal(of path: String) throws {
        guard let original = originals[path] else { return }
        try keyring.delete(at: original)
        originals = originals.filter { $0.value != original }
    }
}
