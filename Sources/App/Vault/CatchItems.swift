import Gets
import Keyring
import Names
import Support

// Synced keyrings merge item by item, so each installation writes only its own item and readers take the union.
extension Vault {
    package func collection() throws -> Loaded<CatchCollection> { Self.union(of: try catchItems()) }

    /// Adds catches, and returns those that were not in the collection before.
    @discardableResult
    package func addCatches(_ catches: [Catch], now: Int) throws -> [Catch] {
        for entry in catches { try entry.validate(now: now) }
        return try restoreCatches(catches)
    }

    /// Adds catches from a backup. Their times are not checked, since the clock may have been ahead when one was
    /// made.
    @discardableResult
    package func restoreCatches(_ catches: [Catch]) throws -> [Catch] {
        try exclusively(.collection) {
            let items = try catchItems()
            var collection = Self.union(of: items).value
            let new = catches.filter { collection.insert($0) }
            guard !new.isEmpty else { return [] }

            try append(new, toOwnOf: items)
            return new
        }
    }

    private func append(_ new: [Catch], toOwnOf items: [SealedStore.Item<[Catch]>]) throws {
        let installation = try installation()
        let itemsByID = Dictionary(items.map { ($0.id, $0) }) { first, _ in first }
        for generation in 0...items.count {
            let id = try installation.itemID(generation: generation)
            guard let own = itemsByID[id] else {
                try store.create(.collection, id: id, value: StoredCatches.encode(new))
                return
            }
            if case .success(let earlier) = own.value {
                return try store.setValue(StoredCatches.encode(earlier + new), at: own.path)
            }
        }
    }

    private func catchItems() throws -> [SealedStore.Item<[Catch]>] {
        // A crash of the keyring can leave an item empty.
        try store.items(.collection) {
            $0.isEmpty ? [] : try StoredCatches.decode(String(decoding: $0, as: UTF8.self))
        }
    }

    private static func union(of items: [SealedStore.Item<[Catch]>]) -> Loaded<CatchCollection> {
        var catches = [Catch]()
        var faults = [Failure]()
        for item in items {
            switch item.value {
            case .success(let some): catches += some
            case .failure(let failure):
                faults.append(failure.at(.cannotReadCatches))
            }
        }
        return Loaded(value: CatchCollection(catches), faults: faults)
    }
}
