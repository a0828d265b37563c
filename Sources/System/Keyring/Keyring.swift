import Access
import Crypto
import Platform
import Support

/// Our items in the Secret Service. Every call blocks, and one thread at a time may use it.
package final class Keyring {
    package enum ItemType: String, CaseIterable, Sendable {
        case account, removed, collection
        case backupKey = "backup-key"
        case followKey = "follow-key"
        case recoveryKey = "recovery-key"
        case lock
        case retiredLock = "retired-lock"
        case sealedAccount = "sealed-account"
        case sealedRemoved = "sealed-removed"
        case sealedCollection = "sealed-collection"
        case sealedBackupKey = "sealed-backup-key"
        case sealedFollowKey = "sealed-follow-key"
        case sealedRecoveryKey = "sealed-recovery-key"
        /// An item that was given up with its lock. Its id begins with the type that it had.
        case abandoned
        /// An item without a meaning, which makes a keyring's file show whether it is encrypted.
        case marker

        /// The type of such an item while the lock is on.
        package var sealed: ItemType? { ItemType(rawValue: "sealed-" + rawValue) }

        var attributes: [String: String] { ["application": "checkem", "type": rawValue] }

        func attributes(id: String) -> [String: String] { attributes.merging(["id": id]) { $1 } }
    }

    package struct Item<Value> {
        package let path: String
        package let value: Result<Value, Failure>

        package init(path: String, value: Result<Value, Failure>) {
            self.path = path
            self.value = value
        }
    }

    static let busName = "org.freedesktop.secrets"
    /// The endpoint at which our programs signal their edits to each other. GNOME Keyring sends no signal for
    /// a new value, and KWallet none for new attributes.
    static let news = Bus.Endpoint("org.checkem.Keyring", "/org/checkem/Keyring")

    private let policy: PromptPolicy
    private var reader: ItemReader?
    private var starter = ProviderStarter()
    private var pendingSave: PendingSave?
    /// The new paths of items that had to be recreated, by their old paths.
    private var moved: [String: String] = [:]

    package init(_ policy: PromptPolicy) {
        Gcrypt.start()
        self.policy = policy
    }

    /// The paths of the items of each of these types. No value is read.
    package func paths(of types: [ItemType]) throws -> [ItemType: [String]] {
        try attempt(or: .cannotReadKeyring) { try $0.paths(of: types) }
    }

    /// Reads items. One that `parse` refuses, or that is held back, spoils no other.
    package func items<Value>(at paths: [String], parse: ([UInt8]) throws -> Value) throws -> [Item<Value>] {
        guard !paths.isEmpty else { return [] }
        return try attempt(or: .cannotReadKeyring) { reader in
            var values: [String: Result<Value, Failure>] = [:]
            try reader.readValues(of: paths) { path, bytes in
                values[path] = Result { try parse(Array(bytes)) }.mapError { Failure($0) }
            }
            guard !values.isEmpty else { throw KeyringUnavailable.locked }
            return paths.map {
                Item(path: $0, value: values[$0] ?? .failure(Failure(.itemWithheld)))
            }
        }
    }

    /// Returns the items' ids, or the end of the path for an item without one. It takes a call for each item,
    /// which costs as much as reading them.
    package func ids(at paths: [String]) throws -> [String] {
        guard !paths.isEmpty else { return [] }
        return try attempt(or: .cannotReadKeyring) { reader in
            let replies = reader.session.get("Attributes", ofItems: paths)
            return try zip(paths, replies).map { path, reply in
                let id = try reply.get()[0]?["id"]?.string ?? ""
                return id.isEmpty ? Files.name(of: path) : id
            }
        }
    }

    /// Opens the keyring for writing, creating the default one on a desktop that has none yet.
    package func prepare() throws {
        try attempt(or: .cannotOpenKeyring) { reader in
            guard policy == .interactive, try reader.session.defaultCollection() == nil else { return }
            try reader.session.createDefaultCollection()
        }
        guard try provider().quirks.needsFirstItem, try paths(of: [.marker])[.marker] == [] else { return }
        try create(.marker, id: "first", value: "nothing")
    }

    /// Stores a new item, and returns its path.
    @discardableResult
    package func create(_ type: ItemType, id: String, value: String) throws -> String? {
        var path: String?
        try write(.value) { session in
            guard let collection = try session.defaultCollection() else { throw KeyringUnavailable.absent }
            path = try session.createItem(in: collection, attributes: type.attributes(id: id), value: value)
        }
        return path
    }

    package func setValue(_ value: String, at path: String) throws {
        try write(.value) { session in
            guard !session.provider.quirks.savesEdits else { return try session.setValue(value, of: path) }
            try rewrite(path, as: value, in: session)
        }
    }

    /// Changes an item's type. An interruption never leaves the item as neither type.
    package func setType(_ type: ItemType, id: String, at path: String) throws {
        try write(.attributes) { session in
            let old = currentPath(path)
            let attributes = try session.attributes(of: old).merging(type.attributes(id: id)) { $1 }
            guard !session.provider.quirks.savesEdits else {
                return try session.setAttributes(attributes, of: path)
            }
            let new = try session.createItem(
                in: Files.directory(of: old), attributes: attributes, value: session.value(of: old))
            try rewrite(old, as: nil, in: session)
            moved[old] = new
        }
    }

    package func delete(at path: String) throws {
        try write(.value) { session in
            guard session.provider.quirks.deletesByAttributes else { return try session.delete(path) }
            try rewrite(path, as: nil, in: session)
        }
    }

    /// Waits until the provider has saved what it acknowledged. Returns a warning if that was not seen.
    package func settle() -> Failure? { pendingSave.take()?.waitUntilSaved() }

    /// Tells our other programs to read the keyring again.
    package func announce() throws { try Bus.session().emit("Edited", from: Self.news) }

    /// Whether a new item would lie on disk as plain text.
    package func keepsItemsInClear() throws -> Bool { try provider().quirks.keepsItemsInClear }

    /// What the user must do before the items that we have deleted are really gone.
    package var purgeAdvice: Message? { reader?.session.provider.quirks.purgeAdvice }

    /// Nil if this keyring's changes cannot be told without reading it.
    package func revision() throws -> KeyringRevision? {
        try attempt(or: .cannotReadKeyring) { try KeyringRevision($0.session) }
    }

    /// The program that provides the Secret Service.
    package func provider() throws -> Provider {
        try attempt(or: .cannotFindKeyring) { $0.session.provider }
    }

    private func currentPath(_ path: String) -> String { moved[path].map(currentPath) ?? path }

    /// Replaces an item, or with nil deletes it, where the provider finds items by their attributes. The
    /// provider would also delete every item with the same attributes, so those are stored again. The first
    /// takes the item's place in one step.
    private func rewrite(_ path: String, as value: String?, in session: Session) throws {
        let old = currentPath(path)
        let collection = Files.directory(of: old)
        let attributes = try session.attributes(of: old)
        var kept = try session.search(collection, for: [attributes])[0].filter { $0 != old }.map {
            (path: $0, attributes: try session.attributes(of: $0), value: try session.value(of: $0))
        }
        if let value { kept.insert((old, attributes, value), at: 0) }
        if !kept.contains(where: { $0.attributes == attributes }) { try session.delete(old) }
        var replaced: Set<[String: String]> = []
        for item in kept {
            let new = try session.createItem(
                in: collection, attributes: item.attributes, value: item.value,
                replacing: replaced.insert(item.attributes).inserted)
            if let new { moved[new] = nil }
            if new != item.path { moved[item.path] = new }
        }
    }

    private func write(_ change: PendingSave.Change, _ body: (Session) throws -> Void) throws {
        pendingSave?.waitUntilQuiet()
        try attempt(or: .cannotWriteKeyring) { reader in
            var save = try PendingSave(change, to: reader.session, after: pendingSave)
            try body(reader.session)
            save.wrote()
            pendingSave = save
            try reader.session.bus.emit("Edited", from: Self.news)
        }
    }

    /// Runs `body` on a connection, which is new if the provider has changed, and turns GLib's errors into
    /// failures.
    private func attempt<Result>(or action: Failure.Code, _ body: (ItemReader) throws -> Result) throws
        -> Result
    {
        let bus = try reader?.session.bus ?? Bus.session()
        do {
            guard let owner = try bus.owner(of: Self.busName) ?? starter.start(on: bus, policy: policy) else {
                throw KeyringUnavailable.absent
            }
            if let reader, reader.session.owner == owner { return try body(reader) }
            let session = try Session(bus: bus, owner: owner, answeringWithin: policy.timeoutSeconds)
            moved = [:]
            let fresh = ItemReader(session: session, policy: policy)
            reader = fresh
            return try body(fresh)
        } catch let error as GLibError {
            if error.isTimeout { throw Failure(.keyringFrozen) }
            throw error.saysLocked ? KeyringUnavailable.locked : error.failure.at(action)
        }
    }
}
