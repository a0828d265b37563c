import Platform
import Support

/// Finds our items and gets at their values, with no more prompts than its policy allows.
final class Finder {
    let session: Session
    /// Where the last search found something.
    private(set) var collectionsWithItems: [String] = []
    private let policy: Keyring.PromptPolicy
    /// The items that we have asked to be shown, so that a refusal is not met with another prompt.
    private var asked: Set<String> = []

    init(session: Session, policy: Keyring.PromptPolicy) {
        self.session = session
        self.policy = policy
    }

    /// All of them or an error, never a part. It asks each collection by itself, because on a locked
    /// KeePassXC database the service's own search prompts.
    func paths(of type: Keyring.ItemType) throws -> [String] {
        let home = try session.defaultCollection()
        var paths = [String]()
        var passedOver = [String]()
        collectionsWithItems = []
        func search(_ collection: String) throws {
            let found = try session.search(collection, for: type)
            if !found.isEmpty { collectionsWithItems.append(collection) }
            paths += found
        }
        for collection in try session.collections() {
            if try session.isLocked(collection) {
                // Somebody else's locked collection is none of our business, even if it refuses a search.
                guard collection == home || (try? session.search(collection, for: type))?.isEmpty == false
                else {
                    passedOver.append(collection)
                    continue
                }
                try open(collection)
            }
            try search(collection)
        }
        // KeePassXC's default is whichever database is in front, and a locked one looks empty.
        for collection in passedOver where paths.isEmpty && type == .account && session.provider.isKeePassXC {
            try open(collection)
            try search(collection)
        }
        guard home != nil || !paths.isEmpty else { throw KeyringUnavailable.absent }
        return paths
    }

    private func open(_ collection: String) throws {
        asked = []
        if try policy == .interactive || session.unlocksSilently(collection) { try unlock([collection]) }
        guard try !session.isLocked(collection) else { throw KeyringUnavailable.locked }
    }

    /// By default, KeePassXC holds every item back from a process until the user has allowed it.
    func readValues(of paths: [String], body: (String, UnsafeRawBufferPointer) -> Void) throws {
        do {
            return try session.readValues(of: paths, body: body)
        } catch  where error.saysLocked {}
        let unasked = policy == .silent ? [] : try heldBack(among: paths).subtracting(asked)
        if policy == .unattended { asked.formUnion(unasked) }
        if !unasked.isEmpty { try unlock(Array(unasked)) }
        try session.readValues(of: Array(Set(paths).subtracting(heldBack(among: paths))), body: body)
    }

    private func heldBack(among paths: [String]) throws -> Set<String> {
        Set(
            try zip(paths, session.get("Locked", ofItems: paths)).filter { try $1.get()[0]?.bool != false }
                .map(\.0))
    }

    private func unlock(_ paths: [String]) throws(Failure) {
        do { try session.unlock(paths) } catch { throw error.failure(to: "unlock the keyring") }
    }
}

extension GLibError {
    var saysLocked: Bool { remoteName == "org.freedesktop.Secret.Error.IsLocked" }
}
