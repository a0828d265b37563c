import Access
import Identity
import Platform
import Support

/// The Secret Service's calls, to one run of one provider. Every value goes through libsecret's encryption.
final class Session {
    static let root = "/org/freedesktop/secrets"
    /// How long a prompt waits for the user.
    private static let promptSeconds = 600

    /// The provider's unique bus name.
    let owner: String
    let bus: Bus
    private(set) lazy var provider = Provider(owner: owner, on: bus)
    private var agreed: Encryption?

    /// Connects to a provider. Throws if the provider does not answer within `seconds`.
    init(bus: Bus, owner: String, answeringWithin seconds: CInt) throws(GLibError) {
        self.bus = bus
        self.owner = owner
        // GNOME Keyring can handle a first call before it has a record of the caller. It then denies having a
        // default collection, or aborts. This call needs no record.
        try bus.call(endpoint("Service").get("Collections").timeout(seconds: seconds))
    }

    func endpoint(_ interface: String, at path: String = root) -> Bus.Endpoint {
        Self.endpoint(interface, of: owner, at: path)
    }

    static func endpoint(_ interface: String, of owner: String, at path: String = root) -> Bus.Endpoint {
        Bus.Endpoint(owner, path, "org.freedesktop.Secret.\(interface)")
    }

    func defaultCollection() throws(GLibError) -> String? {
        try bus.call(endpoint("Service").call("ReadAlias", .string("default")))[0]?.objectPath.flatMap {
            $0 == "/" ? nil : $0
        }
    }

    func collections() throws(GLibError) -> [String] {
        try paths(from: endpoint("Service").get("Collections"))
    }

    func isLocked(_ collection: String) throws(GLibError) -> Bool {
        try bus.call(endpoint("Collection", at: collection).get("Locked"))[0]?.bool != false
    }

    /// The paths for each set of attributes.
    func search(_ collection: String, for searches: [[String: String]]) throws(GLibError) -> [[String]] {
        let calls = searches.map { endpoint("Collection", at: collection).call("SearchItems", .strings($0)) }
        return try bus.call(all: calls).map { reply throws(GLibError) in
            try reply.get()[0]?.children.compactMap(\.objectPath) ?? []
        }
    }

    func get(_ property: String, ofItems paths: [String]) -> [Bus.Reply] {
        bus.call(all: paths.map { endpoint("Item", at: $0).get(property) })
    }

    /// Lends each value that the provider is willing to give.
    func readValues(
        of paths: [String], triesLeft: Int = 3,
        body: (_ path: String, _ value: UnsafeRawBufferPointer) -> Void
    )
        throws(GLibError)
    {
        guard !paths.isEmpty else { return }
        let encryption = try encryption()
        // libsecret 0.20's own call for this leaks the whole reply.
        let call = endpoint("Service").call("GetSecrets", .objectPaths(paths), .objectPath(encryption.path))
        for entry in try bus.call(call)[0]?.children ?? [] {
            guard let path = entry[0]?.objectPath, let encrypted = entry[1], encrypted.signature == "(oayays)"
            else { continue }
            if encryption.decrypt(encrypted, body: { body(path, $0) }) { continue }
            // One key agreement in 256 leaves KWallet and libsecret with different keys.
            guard provider.quirks.failsKeyAgreements, triesLeft > 0 else {
                throw GLibError(.undecryptableItem)
            }
            agreed = nil
            return try readValues(of: paths, triesLeft: triesLeft - 1, body: body)
        }
    }

    /// Asks to unlock collections or items. The user may refuse, so check again afterwards.
    func unlock(_ paths: [String]) throws(GLibError) {
        do {
            _ = try callAndPrompt(endpoint("Service").call("Unlock", .objectPaths(paths)))
        } catch  where error.saysNoSuchObject {
            // KWallet drops a prompt that has not been shown yet when another program's has unlocked it.
        }
    }

    func createDefaultCollection() throws(GLibError) {
        let properties = ["org.freedesktop.Secret.Collection.Label": Variant.string("Default keyring")]
        try callUnlessDismissed(
            endpoint("Service").call("CreateCollection", .dictionary(properties), .string("default")))
    }

    /// Creates an item, and returns its path. Its label names neither issuer nor account, because labels stay
    /// readable while the keyring is locked.
    @discardableResult
    func createItem(
        in collection: String, attributes: [String: String], value: String, replacing: Bool = false
    ) throws(GLibError) -> String? {
        let label = [Product.name, attributes["type"], attributes["id"]].compactMap(\.self).joined(
            separator: " ")
        let properties = Variant.dictionary([
            "org.freedesktop.Secret.Item.Label": .string(label),
            "org.freedesktop.Secret.Item.Attributes": .strings(attributes),
        ])
        var path: String?
        try send(value) { encrypted, isRetry throws(GLibError) in
            // A failed try leaves an item without a value, which the next one replaces.
            let call = endpoint("Collection", at: collection).call(
                "CreateItem", properties, encrypted, .bool(replacing || isRetry))
            path = try callUnlessDismissed(call)[0]?.objectPath
        }
        return path
    }

    /// Changes a value in place. On KeePassXC, storing over another process's item blocks on a dialog.
    func setValue(_ value: String, of path: String) throws(GLibError) {
        try send(value) { encrypted, _ throws(GLibError) in
            try bus.call(endpoint("Item", at: path).call("SetSecret", encrypted))
        }
    }

    /// Reads one item's value.
    func value(of path: String) throws -> String {
        var value: String?
        try readValues(of: [path]) { value = String(decoding: $1, as: UTF8.self) }
        guard let value else { throw KeyringUnavailable.locked }
        return value
    }

    func attributes(of path: String) throws(GLibError) -> [String: String] {
        var attributes: [String: String] = [:]
        for entry in try bus.call(endpoint("Item", at: path).get("Attributes"))[0]?.children ?? [] {
            // KeePassXC lists an entry's own fields too, in capitals, and refuses to have some set.
            guard let name = entry[0]?.string, name.first?.isUppercase == false else { continue }
            attributes[name] = entry[1]?.string
        }
        return attributes
    }

    func setAttributes(_ attributes: [String: String], of path: String) throws(GLibError) {
        try bus.call(endpoint("Item", at: path).set("Attributes", to: .strings(attributes)))
    }

    func delete(_ path: String) throws(GLibError) {
        try callUnlessDismissed(endpoint("Item", at: path).call("Delete"))
    }

    private func paths(from call: Bus.Call) throws(GLibError) -> [String] {
        try bus.call(call)[0]?.children.compactMap(\.objectPath) ?? []
    }

    /// Returns the session's encryption, agreeing on a key with the provider the first time.
    @discardableResult
    private func encryption(triesLeft: Int = 3) throws(GLibError) -> Encryption {
        if let agreed { return agreed }
        do {
            let encryption = try Encryption()
            agreed = encryption
            return encryption
        } catch  where triesLeft > 0 && !error.isTimeout && provider.quirks.failsKeyAgreements {
            // KWallet refuses the one public key in 256 that starts with a zero byte. Each try makes a new one.
            return try encryption(triesLeft: triesLeft - 1)
        }
    }

    /// Encrypts `text` and passes it to `write`. If KWallet and libsecret have derived different keys,
    /// KWallet reports an unknown session, so this tries once more with a new one.
    private func send(_ text: String, write: (Variant, _ isRetry: Bool) throws(GLibError) -> Void)
        throws(GLibError)
    {
        do {
            try write(encryption().encrypt(text), false)
        } catch
            where error.text?.hasPrefix("Can't find session") == true && provider.quirks.failsKeyAgreements
        {
            agreed = nil
            try write(encryption().encrypt(text), true)
        }
    }

    /// Makes a call whose reply may end in a prompt, and waits for that. Returns nil if it was dismissed.
    /// libsecret 0.20 would wait for ever on a provider that quits while its prompt is open.
    private func callAndPrompt(_ call: Bus.Call) throws(GLibError) -> Variant? {
        let reply = try bus.call(call)
        guard let prompt = reply.children.last?.objectPath, prompt != "/" else { return reply }
        // oo7-daemon chooses its dialog by the caller's session.
        try encryption()
        let dialog = endpoint("Prompt", at: prompt)
        let show = dialog.call("Prompt", .string("")).timeout(seconds: CInt(Self.promptSeconds))
        do {
            return try bus.call(show, awaiting: "Completed", seconds: Self.promptSeconds)[0]?.bool == false
                ? reply : nil
        } catch  where error.isTimeout {
            if provider.quirks.mayDismissPrompts { try bus.call(dialog.call("Dismiss")) }
            throw GLibError(.promptUnanswered, ["count": Self.promptSeconds / 60])
        }
    }

    @discardableResult
    private func callUnlessDismissed(_ call: Bus.Call) throws(GLibError) -> Variant {
        guard let reply = try callAndPrompt(call) else { throw GLibError(.promptDismissed) }
        return reply
    }
}
