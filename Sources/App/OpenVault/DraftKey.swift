import Context
import Sealing
import Support
import Vault

/// Seals what the user was typing, so that it outlasts a closing of the lock. Only the password brings this key back.
package struct DraftKey {
    fileprivate static let label = "checkem draft"
    private let key: SealingKey

    /// Nil unless the lock is open.
    package init?(_ context: Context) {
        guard let key = context.vault.lock.keyStore.key else { return nil }
        self.key = key
    }

    package func seal(_ texts: [String]) -> [[UInt8]] {
        texts.map { key.seal(Array($0.utf8), label: Self.label) }
    }
}

extension Context {
    /// Opens what a `DraftKey` has sealed, also after a new password. Returns nil if the lock that is open is another.
    package func openDraft(_ boxes: [[UInt8]]) throws -> [String]? {
        let keys = try vault.lock.allKeys()
        let texts = boxes.compactMap { box in
            keys.lazy.compactMap { $0.open(box, label: DraftKey.label) }.first
        }
        return texts.count == boxes.count ? texts.map { String(decoding: $0, as: UTF8.self) } : nil
    }
}
