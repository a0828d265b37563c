import Accounts
import CSodium
import Crypto
import Support

/// Ente Auth's encrypted export, which holds a list of URIs. Its plain export is just that list.
enum Ente: JSONFormat {
    static let app = "Ente Auth"

    static func recognises(_ root: Fields) -> Bool { root.has("kdfParams") }

    static func read(_ root: Fields, into builder: inout ImportBuilder) throws {
        let costs = try root.requiredObject("kdfParams")
        let derivation = try KeyDerivation.argon2id(
            salt: costs.base64("salt"), kibibytes: costs.requiredNumber("memLimit") >> 10,
            passes: costs.requiredNumber("opsLimit"), lanes: 1)
        try KeyDerivation.checkCost(of: [derivation])
        let header = try root.base64("encryptionNonce")
        let message = try root.base64("encryptedData")
        guard header.count == crypto_secretstream_xchacha20poly1305_headerbytes(), message.count >= overhead
        else {
            throw Failure.cutShort
        }
        guard let list = open(message, header: header, key: try builder.key(derivation)) else {
            throw Unreadable.wrongPasswordOrDamaged
        }
        try URIList.read(String(decoding: list, as: UTF8.self), into: &builder)
    }

    /// Reads the JSON details in a URI's `codeDisplay`. Ente exports its trash along with the rest.
    static func read(display: String, into entry: inout Entry) throws {
        guard let fields = try? Node(parsing: display).fields() else {
            // Keep unreadable details as they came, since they may hold a note.
            return entry.account.otherParameters.append(
                Account.Parameter(name: "codeDisplay", value: display))
        }
        guard !fields.isTrue("trashed") else { throw ImportBuilder.Trashed() }
        var details = Details()
        details.isFavourite = fields.isTrue("pinned")
        details.note = fields.value("note") ?? ""
        details.join(groups: fields.texts("tags"))
        entry.account.details.fillGaps(from: details)
        entry.position = fields.value("position")
    }

    private static var overhead: Int { crypto_secretstream_xchacha20poly1305_abytes() }

    /// Decrypts a secretstream of one message, which not every version of the app marks as final.
    private static func open(_ message: [UInt8], header: [UInt8], key: Secret) -> [UInt8]? {
        var state = crypto_secretstream_xchacha20poly1305_state()
        defer { withUnsafeMutableBytes(of: &state) { $0.wipe() } }
        var plaintext = [UInt8](repeating: 0, count: message.count - overhead)
        let opened = key.withBytes { key in
            guard let key = key.bindMemory(to: UInt8.self).baseAddress else { return false }
            return crypto_secretstream_xchacha20poly1305_init_pull(&state, header, key) == 0
                && crypto_secretstream_xchacha20poly1305_pull(
                    &state, &plaintext, nil, nil, message, UInt64(message.count), nil, 0) == 0
        }
        return opened ? plaintext : nil
    }
}
