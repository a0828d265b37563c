import Context
import Sealing
import Support
import Vault

/// Seals what the user was typing, so that it outlasts a closing of the lock. Only the password brings this key back.
package struct DraftKey {
    private static let label = "checkem draft"
    private let key: SealingKey

    /// Nil unless the lock is open.
    package init?(_ context: Context) {
        guard let key = context.vault.lock.keyStore.key else { return nil }
        self.key = key
    }

    package func seal(_ draft: some Encodable) -> [UInt8]? {
        (try? JSON.encode(draft)).map { key.seal(Array($0.utf8), label: Self.label) }
    }

    package func open<Draft: Decodable>(_ box: [UInt8], as type: Draft.Type) -> Draft? {
        key.open(box, label: Self.label).flatMap {
            try? JSON.decode(type, from: String(decoding: $0, as: UTF8.self))
        }
    }
}
