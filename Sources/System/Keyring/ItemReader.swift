import Access
import Platform
import Support

/// Finds our items and gets at their values, with no more prompts than its policy allows.
final class ItemReader {
    let session: Session
    private let policy: PromptPolicy
    /// The items that we have asked to be shown, so that a refusal is not met with another prompt.
    private var asked: Set<String> = []

    init(session: Session, policy: PromptPolicy) {
        self.session = session
        self.policy = policy
    }

    /// Returns the paths of all our items of these types, or throws, and never gives only some. It asks each
    /// collection by itself, because on a locked KeePassXC database the service's own search prompts.
    func paths(of types: [Keyring.ItemType]) throws -> [Keyring.ItemType: [String]] {
        let home = try session.defaultCollection()
        var paths = types.map { _ in [String]() }
        var passedOver = [String]()
        func search(_ collection: String) throws -> [[String]] {
            try session.search(collection, for: types.map(\.attributes))
        }
        func take(from collection: String) throws { paths = try zip(paths, search(collection)).map(+) }

        for collection in try session.collections() {
            if try isLocked(collection, isHome: collection == home) {
                // Skip a locked collection that shows none of our items, even if it refuses the search.
                guard collection == home || (try? search(collection))?.joined().isEmpty == false else {
                    passedOver.append(collection)
                    continue
                }
                try open(collection)
            }
            try take(from: collection)
        }
        // The accounts may be in a locked collection that is not the default just now.
        for collection in passedOver
        where types.contains(.account)
            && session.provider.quirks.mayHideOurItems(
                in: collection, whileOthersHaveNone: paths.joined().isEmpty)
        {
            try open(collection)
            try take(from: collection)
        }
        guard home != nil || !paths.joined().isEmpty else { throw KeyringUnavailable.absent }
        return Dictionary(zip(types, paths.map { $0.sorted() }), uniquingKeysWith: +)
    }

    private func isLocked(_ collection: String, isHome: Bool) throws -> Bool {
        do {
            return try session.isLocked(collection)
        } catch {
            guard isHome, error.saysNoSuchObject else { throw error }
            throw session.provider.quirks.unservedCollection ?? error.failure.at(.cannotReadKeyring)
        }
    }

    private func open(_ collection: String) throws {
        asked = []
        if policy == .interactive {
            try unlock([collection])
        } else {
            try session.provider.quirks.unlockSilently(collection, in: session)
        }
        guard try !session.isLocked(collection) else { throw KeyringUnavailable.locked }
    }

    /// Reads the items, asking for access if need be. By default, KeePassXC holds every item back from a
    /// process until the user has allowed it.
    func readValues(of paths: [String], body: (String, UnsafeRawBufferPointer) -> Void) throws {
        do {
            try session.readValues(of: paths, body: body)
        } catch {
            guard error.saysLocked else { throw error }
            try askForAccess(to: paths)
            let refused = try heldBack(among: paths)
            try session.readValues(of: paths.filter { !refused.contains($0) }, body: body)
        }
    }

    private func askForAccess(to paths: [String]) throws {
        guard policy != .silent else { return }
        let unasked = try heldBack(among: paths).subtracting(asked)
        guard !unasked.isEmpty else { return }
        // The daemon asks only once. A command asks each time, since the user may have changed their mind.
        if policy == .unattended { asked.formUnion(unasked) }
        try unlock(Array(unasked))
    }

    private func heldBack(among paths: [String]) throws -> Set<String> {
        var locked: Set<String> = []
        for (path, reply) in zip(paths, session.get("Locked", ofItems: paths)) {
            let isLocked = try reply.get()[0]?.bool != false
            if isLocked { locked.insert(path) }
        }
        return locked
    }

    private func unlock(_ paths: [String]) throws(Failure) {
        do {
            try session.unlock(paths)
        } catch {
            // The prompt failed and was not refused, so it may be shown again.
            asked.subtract(paths)
            throw error.failure.at(.cannotUnlockKeyring)
        }
    }
}

extension GLibError {
    var saysNoSuchObject: Bool {
        ["UnknownMethod", "UnknownObject"].contains { remoteName == "org.freedesktop.DBus.Error.\($0)" }
    }

    var saysLocked: Bool { remoteName == "org.freedesktop.Secret.Error.IsLocked" }
}
