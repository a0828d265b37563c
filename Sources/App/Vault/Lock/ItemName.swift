import Keyring
import Sealing
import Support

/// What a sealed value is bound to: its item's type, as it is without the lock, and its id.
struct ItemName: Hashable {
    let type: Keyring.ItemType
    let id: String

    func seal(_ value: [UInt8], with key: (id: String, key: SealingKey)) -> String {
        "\(SealedValue.prefix)\(key.id):\(key.key.seal(value, label: label).base64)"
    }

    func open(_ value: SealedValue, with keys: KeysByID) -> [UInt8]? {
        let candidates = value.keyID.map { id in keys.filter { $0.key == id } } ?? keys
        return candidates.values.lazy.compactMap { $0.open(value.box, label: label) }.first
    }

    private var label: String { "checkem \(type.rawValue) \(id)" }
}

/// A sealed item's value, taken apart.
struct SealedValue {
    fileprivate static let prefix = "checkem-sealed-2:"

    /// Nil in version 1.
    let keyID: String?
    let box: [UInt8]

    init?(_ bytes: [UInt8]) {
        let parts = bytes.split(separator: UInt8(ascii: ":"))
        guard let box = parts.last.flatMap({ [UInt8](base64: $0) }) else { return nil }
        self.box = box
        if parts.count == 3 && bytes.starts(with: Self.prefix.utf8) {
            keyID = String(decoding: parts[1], as: UTF8.self)
        } else if parts.count == 2 && bytes.starts(with: Migrations.firstSealedPrefix.utf8) {
            keyID = nil
        } else {
            return nil
        }
    }
}
