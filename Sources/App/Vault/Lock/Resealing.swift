import Keyring
import Sealing
import Support

// Each item is copied into its new form and read back before the old one goes, so a kill at any moment loses nothing.
extension SealedStore {
    private struct Copy {
        let path: String
        let name: ItemName
        let value: Result<String, Failure>

        func isSame(as other: Copy) -> Bool {
            (try? value.get()) != nil && name == other.name && value == other.value
        }
    }

    private static let plainTypes = Keyring.ItemType.allCases.filter { $0.sealed != nil }

    /// Seals every plain item, and returns a failure for each that the keyring held back.
    func sealAll() throws -> [Failure] {
        let keys = try keys()
        return try convert(toSealed: true, keys: keys) { name, value in
            try keyring.create(
                name.type.sealed ?? name.type, id: name.id, value: name.seal(value, with: keys[0]))
        }
    }

    /// Unseals every item, or none if one of them cannot be opened.
    func unsealAll() throws {
        let keys = try keys()
        for copy in try copies(sealed: true, keys: keys) {
            guard case .failure(let failure) = copy.value else { continue }
            throw failure.at(.lockStaysOn, ["id": copy.name.id.quoted])
        }
        let failures = try convert(toSealed: false, keys: keys) {
            try keyring.create($0.type, id: $0.id, value: $1)
        }
        if let failure = failures.first { throw failure }
    }

    /// Changes the type of every sealed item and of the lock's items to `abandoned`. The lock's own go last.
    func abandonAll() throws {
        for type in Self.plainTypes.compactMap(\.sealed) + [.lock] {
            let paths = try keyring.paths(of: type)
            for (path, id) in try zip(paths, keyring.ids(at: paths)) {
                try keyring.setType(.abandoned, id: "\(type.rawValue) \(id)", at: path)
            }
        }
    }

    private func convert(toSealed: Bool, keys: [SealingKey], create: (ItemName, String) throws -> Void) throws
        -> [Failure]
    {
        let old = try copies(sealed: !toSealed, keys: keys)
        guard !old.isEmpty else { return [] }
        var new = Dictionary(grouping: try copies(sealed: toSealed, keys: keys), by: \.name)
        for copy in old where !new[copy.name, default: []].contains(where: copy.isSame) {
            if let value = try? copy.value.get() { try create(copy.name, value) }
        }
        var failures = [keyring.settle()].compactMap(\.self)
        new = Dictionary(grouping: try copies(sealed: toSealed, keys: keys), by: \.name)
        for copy in old {
            if new[copy.name, default: []].contains(where: copy.isSame) {
                try keyring.delete(at: copy.path)
            } else {
                failures.append(
                    Failure(.itemNotCopied, ["id": copy.name.id.quoted]))
            }
        }
        return failures
    }

    private func copies(sealed: Bool, keys: [SealingKey]) throws -> [Copy] {
        let storedTypes = Self.plainTypes.map { sealed ? $0.sealed ?? $0 : $0 }
        let found = try keyring.paths(of: storedTypes)
        return try zip(Self.plainTypes, storedTypes).flatMap { type, storedType in
            let paths = found[storedType] ?? []
            return try zip(keyring.items(at: paths) { $0 }, keyring.ids(at: paths)).map { item, id in
                let name = ItemName(type: type, id: id)
                let value = Result { () throws(Failure) in
                    String(
                        decoding: try sealed ? name.open(item.value.get(), with: keys) : item.value.get(),
                        as: UTF8.self)
                }
                return Copy(path: item.path, name: name, value: value)
            }
        }
    }
}
