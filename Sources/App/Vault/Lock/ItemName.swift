import Keyring
import Sealing
import Support

/// What a sealed value is bound to: its item's type, as it is without the lock, and its id.
struct ItemName: Hashable {
    private static let prefix = "checkem-sealed-1:"

    let type: Keyring.ItemType
    let id: String

    func seal(_ value: String, with key: SealingKey) -> String {
        Self.prefix + key.seal(Array(value.utf8), label: label).base64
    }

    func open(_ value: [UInt8], with keys: some Sequence<SealingKey>) throws(Failure) -> [UInt8] {
        if value.starts(with: Self.prefix.utf8),
            let box = [UInt8](base64: value.dropFirst(Self.prefix.utf8.count))
        {
            for key in keys { if let opened = key.open(box, label: label) { return opened } }
        }
        throw Failure(.cannotUnseal)
    }

    private var label: String { "checkem \(type.rawValue) \(id)" }
}
