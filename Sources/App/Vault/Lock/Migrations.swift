import Config
import Keyring
import Sealing
import Support

// The part of the migrations that concerns the lock's first version.
extension Migrations {
    /// Whether an open key is of version 1. It is put under a new one, by which the pass then seals everything.
    static func needsNewKey(_ store: SealedStore) throws -> Bool {
        try store.findLock()
        let keys = store.openKeys
        return try store.ring().live.contains { keys[$0.id] != nil && $0.wrapped?.isVersion1 == true }
    }

    /// Version 1 went by gets.toml, and sealed any key that it found.
    static func terms(_ hooks: VaultLock.Hooks) -> LockTerms {
        LockTerms(after: hooks.settings().after, trustsPlainKeys: true)
    }

    /// Version 1 gave up each sealed item along with the lock. They get their types back.
    static func restoreAbandonedItems(in keyring: any ItemStore) throws {
        let paths = try keyring.paths(of: [.abandoned])[.abandoned] ?? []
        for (path, id) in try zip(paths, keyring.ids(at: paths)) {
            let words = id.split(separator: " ", maxSplits: 1).map(String.init)
            guard words.count == 2, let type = Keyring.ItemType(rawValue: words[0]), type != .lock else {
                continue
            }
            try keyring.setType(type, id: words[1], at: path)
        }
    }
}
