import Access
import Keyring
import Sealing
import Support

// The public halves of the recovery keys. There is one, unless two machines have each made one.
extension Vault {
    package func recoveryRecipients() throws -> [RecoveryRecipient] {
        // An item that is damaged seals nothing, and must stop no backup.
        try recoveryItems().compactMap { try? $0.value.get() }
    }

    /// Lets these recovery keys open the lock and later backups, beside any that do already.
    package func addRecoveryRecipients(_ recipients: [RecoveryRecipient]) throws {
        try lock.require(.destruction)
        try lock.changing {
            for recipient in try Set(recipients).subtracting(recoveryRecipients()) { try create(recipient) }
            if store.lockIDs != nil { try lock.updateTerms { _ in } }
        }
    }

    /// Makes this the only recovery key. The old one has opened the lock's key, so with the lock on that is replaced
    /// too, which takes the password.
    package func replaceRecoveryRecipients(with recipient: RecoveryRecipient, password: String?) throws {
        let replace = {
            let old = try self.recoveryItems()
            try self.create(recipient)
            for item in old { try self.store.delete(at: item.path) }
        }
        guard try lock.state() != .off else { return try exclusively(.accounts, replace) }
        guard let password else { throw Failure(.passwordNeeded) }
        try lock.rekey(from: password, to: password) {
            // The lock would be left with the old recovery key for its password.
            if try isRecoveryKey(password) { throw Failure(.passwordNeeded) }
            try replace()
        }
    }

    package func isRecoveryKey(_ text: String) throws -> Bool {
        try RecoveryKey(typed: text).map { try recoveryRecipients().contains($0.recipient) } ?? false
    }

    private func create(_ recipient: RecoveryRecipient) throws {
        try store.create(
            .recoveryKey, id: recipient.id,
            value: JSON.encode(RecoveryItem(publicKey: recipient), style: .ascii))
    }

    private func recoveryItems() throws -> [SealedStore.Item<RecoveryRecipient>] {
        try store.items(.recoveryKey) {
            try JSON.decode(RecoveryItem.self, from: String(decoding: $0, as: UTF8.self)).publicKey
        }
    }
}

private struct RecoveryItem: Codable {
    let publicKey: RecoveryRecipient
}
