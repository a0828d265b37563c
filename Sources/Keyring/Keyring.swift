import Basics
import OTP
import Platform

/// Our items in the Secret Service. Every call blocks, and one thread at a time may use it.
package final class Keyring {
    package enum Manner: Sendable {
        /// May start a keyring and have it ask for its password.
        case interactive
        /// Does neither. Its one request is for access, where an open keyring holds items back.
        case unattended
        /// Asks for nothing at all, as tab completion must.
        case silent
    }

    package enum ItemType: String, Sendable { case account, removed, collection }

    package struct Item<Value> {
        package let path: String
        package let id: String
        package let value: Result<Value, Failure>
    }

    static let busName = "org.freedesktop.secrets"
    /// GNOME Keyring sends no signal when an item's value changes, so we tell each other.
    static let news = Bus.Endpoint("org.checkem.Keyring", "/org/checkem/Keyring")

    package let manner: Manner
    private var connection: (bus: Bus, session: Session, pace: Pace)?
    /// The items that we have asked to be shown, so that a refusal is not met with another prompt.
    private var asked: Set<String> = []

    package init(_ manner: Manner) {
        Gcrypt.start()
        self.manner = manner
    }

    /// Reads every item of a type. One that `parse` refuses, or that is held back, spoils no other.
    package func items<Value>(_ type: ItemType, parse: (UnsafeRawBufferPointer) throws -> Value) throws
        -> [Item<Value>]
    {
        try attempt(to: "read the keyring") { bus, session in
            let paths = try self.paths(of: type, bus, session)
            guard paths.count <= Limits.accounts else {
                throw Failure(
                    "the keyring holds more than the limit of \(Limits.accounts.counted("account"))")
            }
            var values: [String: Result<Value, Failure>] = [:]
            try readValues(of: paths, bus, session) { path, bytes in
                values[path] = Result { try parse(bytes) }.mapError { Failure($0) }
            }
            guard !values.isEmpty || paths.isEmpty else { throw KeyringUnavailable.locked }
            let attributes = bus.call(all: paths.map { session.endpoint("Item", at: $0).get("Attributes") })
            return try zip(paths, attributes).map { path, attributes in
                Item(
                    path: path, id: try attributes.get()[0]?["id"]?.string ?? Files.name(of: path),
                    value: values[path] ?? .failure(Failure("the keyring did not allow access to it")))
            }
        }
    }

    /// Opens the keyring for writing, creating the default one on a desktop that has none yet.
    package func prepare() throws {
        try attempt(to: "open the keyring") { bus, session in
            if manner == .interactive, try defaultCollection(bus, session) == nil {
                try session.createDefaultCollection()
            }
        }
    }

    /// The label names neither issuer nor account, because labels stay readable while the keyring is locked.
    package func create(_ type: ItemType, id: String, value: String) throws {
        try write { bus, session in
            guard let collection = try defaultCollection(bus, session) else {
                throw KeyringUnavailable.absent
            }
            try session.createItem(
                in: collection, label: "\(Product.name) \(type.rawValue) \(id)",
                attributes: Self.attributes(type).merging(["id": id]) { $1 }, value: value)
        }
    }

    package func setValue(_ value: String, at path: String) throws {
        try write { bus, session in
            try session.setValue(value, of: path)
            try bus.emit("Edited", from: Self.news)
        }
    }

    /// One write, so the item is never both types or neither.
    package func setType(_ type: ItemType, at path: String) throws {
        try write { bus, session in
            let item = session.endpoint("Item", at: path)
            var attributes: [String: String] = [:]
            for entry in try bus.call(item.get("Attributes"))[0]?.children ?? [] {
                // KeePassXC lists an entry's own fields too, in capitals, and refuses to have some set.
                guard let name = entry[0]?.string, name.first?.isUppercase == false else { continue }
                attributes[name] = entry[1]?.string
            }
            try bus.call(
                item.set("Attributes", to: .strings(attributes.merging(Self.attributes(type)) { $1 })))
        }
    }

    package func delete(at path: String) throws { try write { _, session in try session.delete(path) } }

    /// Returns once the provider has had time to save what it acknowledged.
    package func settle() { connection?.pace.waitUntilSaved() }

    /// The program that provides the Secret Service.
    package func provider() throws -> String {
        try attempt(to: "find the keyring") { bus, session in Pace.program(owning: session.owner, on: bus) }
    }

    private static func attributes(_ type: ItemType) -> [String: String] {
        ["application": "checkem", "type": type.rawValue]
    }

    /// Asks each collection by itself: on a locked KeePassXC database, the service's own search prompts.
    private func paths(of type: ItemType, _ bus: Bus, _ session: Session) throws -> [String] {
        let home = try defaultCollection(bus, session)
        let collections =
            try bus.call(session.endpoint("Service").get("Collections"))[0]?.children.compactMap(\.string)
            ?? []
        var paths: [String] = []
        for path in collections {
            let collection = session.endpoint("Collection", at: path)
            func search() throws -> [String] {
                let query = collection.call("SearchItems", .strings(Self.attributes(type)))
                return try bus.call(query)[0]?.children.compactMap(\.string) ?? []
            }
            func isLocked() throws -> Bool { try bus.call(collection.get("Locked"))[0]?.bool != false }
            if try isLocked() {
                // Somebody else's locked collection is none of our business, even if it refuses a search.
                guard path == home || (try? search())?.isEmpty == false else { continue }
                asked = []
                if manner == .interactive { try unlock([path], session) }
                guard try !isLocked() else { throw KeyringUnavailable.locked }
            }
            paths += try search()
        }
        guard home != nil || !paths.isEmpty else { throw KeyringUnavailable.absent }
        return paths
    }

    /// By default, KeePassXC holds every item back from a process until the user has allowed it.
    private func readValues(
        of paths: [String], _ bus: Bus, _ session: Session, body: (String, UnsafeRawBufferPointer) -> Void
    ) throws {
        guard !paths.isEmpty else { return }
        do {
            return try session.readValues(of: paths, body: body)
        } catch  where error.remoteName == "org.freedesktop.Secret.Error.IsLocked" {}
        func heldBack() throws -> Set<String> {
            let locks = bus.call(all: paths.map { session.endpoint("Item", at: $0).get("Locked") })
            return Set(try zip(paths, locks).filter { try $1.get()[0]?.bool != false }.map(\.0))
        }
        let unasked = manner == .silent ? [] : try heldBack().subtracting(asked)
        asked.formUnion(manner == .unattended ? unasked : [])
        if !unasked.isEmpty { try unlock(Array(unasked), session) }
        let allowed = Set(paths).subtracting(try heldBack())
        if !allowed.isEmpty { try session.readValues(of: Array(allowed), body: body) }
    }

    private func unlock(_ paths: [String], _ session: Session) throws(Failure) {
        do { try session.unlock(paths) } catch { throw error.failure(to: "unlock the keyring") }
    }

    private func defaultCollection(_ bus: Bus, _ session: Session) throws -> String? {
        try bus.call(session.endpoint("Service").call("ReadAlias", .string("default")))[0]?.string.flatMap {
            $0 == "/" ? nil : $0
        }
    }

    private func write(_ body: (Bus, Session) throws -> Void) throws {
        try attempt(to: "write to the keyring") { bus, session in
            connection?.pace.waitForTurn()
            defer { connection?.pace.wrote() }
            try body(bus, session)
        }
    }

    /// Connects, afresh if the provider has changed, and puts what GLib reports into our words.
    private func attempt<Result>(to action: String, _ body: (Bus, Session) throws -> Result) throws -> Result
    {
        let bus = try connection?.bus ?? Bus.session()
        do {
            guard let owner = try bus.owner(of: Self.busName) ?? startProvider(on: bus) else {
                throw KeyringUnavailable.absent
            }
            if let connection, connection.session.owner == owner { return try body(bus, connection.session) }
            let session = try Session(bus: bus, owner: owner)
            (connection, asked) = ((bus, session, Pace(for: owner, on: bus)), [])
            return try body(bus, session)
        } catch let error as GLibError {
            if error.remoteName == "org.freedesktop.Secret.Error.IsLocked" { throw KeyringUnavailable.locked }
            throw error.failure(to: action)
        }
    }

    private func startProvider(on bus: Bus) throws(GLibError) -> String? {
        guard manner == .interactive else { return nil }
        do {
            try bus.call(Bus.Endpoint.bus.call("StartServiceByName", .string(Self.busName), .uint32(0)))
        } catch  where error.remoteName == "org.freedesktop.DBus.Error.ServiceUnknown" {
            return nil
        }
        return try bus.owner(of: Self.busName)
    }
}
