import Keyring
import Sealing
import Support

extension KeyRing.Standing {
    static let all: [Self] = [.live, .retired, .abandoned]

    var itemType: Keyring.ItemType {
        switch self {
        case .live: .lock
        case .retired: .retiredLock
        case .abandoned: .abandoned
        }
    }

    /// What comes before the key's id in its item's.
    fileprivate var idPrefix: String { self == .abandoned ? "\(Keyring.ItemType.lock.rawValue) " : "" }
}

// The lock's own items.
extension ItemStore {
    /// Reads the ring from the items that a search has found. A crash can leave an empty one, which never held a key.
    func ring(among found: [Keyring.ItemType: [String]]) throws -> KeyRing {
        let listed = KeyRing.Standing.all.flatMap { standing in
            found[standing.itemType, default: []].map { (path: $0, standing: standing) }
        }
        let named = zip(listed, try ids(at: listed.map(\.path))).filter { $1.hasPrefix($0.standing.idPrefix) }
        let values = try items(at: named.map(\.0.path)) { $0.isEmpty ? nil : try WrappedKey(parsing: $0) }
        return try KeyRing(
            zip(named, values).compactMap { name, item in
                let (place, id) = name
                switch item.value {
                case .success(nil): return nil
                case .failure(let failure)
                where failure.code == .lockFromLaterVersion && place.standing == .live:
                    throw failure
                default:
                    return KeyRing.Entry(
                        path: place.path, id: String(id.trimmingPrefix(place.standing.idPrefix)),
                        standing: place.standing, wrapped: try? item.value.get())
                }
            })
    }

    func move(_ entry: KeyRing.Entry, to standing: KeyRing.Standing) throws {
        try setType(standing.itemType, id: standing.idPrefix + entry.id, at: entry.path)
    }
}
