import Accounts
import BackupPolicy
import Crypto
import Merging
import Support

/// What opens every later backup of a phone.
package enum PhoneKey: Equatable, Sendable {
    case master(MasterKey)
    /// Ente and Stratum salt each backup anew, so nothing less than the password will do.
    case password(String)
}

/// An encrypted automatic backup of a phone's app or of another machine, as yet unopened.
package struct PhoneBackup {
    package enum App: String, Sendable {
        case aegis = "Aegis"
        case ente = "Ente Auth"
        case stratum = "Stratum"
    }

    /// What a backup holds.
    package struct Contents: Sendable {
        package let imported: ImportedAccounts
        package var delivery: Delivery
    }

    package let app: App
    /// It is new in every file that the app writes.
    package let nonce: String
    private let vault: SealedVault?
    private let bytes: [UInt8]

    /// Returns nil for a file that is empty, cut off, unencrypted or another app's.
    package init?(file bytes: [UInt8]) {
        vault = try? SealedVault(file: bytes)
        if vault != nil {
            app = .aegis
        } else if Stratum.recognises(encrypted: bytes) {
            app = .stratum
        } else if let root = try? Node(parsing: String(text: bytes)).fields(), Ente.recognises(root) {
            app = .ente
        } else {
            return nil
        }
        nonce = vault?.nonce ?? bytes.withUnsafeBytes(Algorithm.sha256.digest).prefix(12).hex
        self.bytes = vault == nil ? bytes : []
    }

    /// The uuids of an Aegis vault's key slots, which stay the same from one backup to the next.
    package var slotIDs: Set<String> { vault?.slotIDs ?? [] }

    /// Opens it with its password, and returns the key to keep.
    package func open(password: String) throws -> (key: PhoneKey, contents: Contents) {
        guard let vault else { return (.password(password), try contents(password: password)) }
        let key = try vault.masterKey(password: password)
        guard let database = try vault.decrypted(with: key) else { throw Failure.failedCheck }
        return (.master(key), try Contents(aegis: database))
    }

    /// Returns nil if the key is another vault's, or the file has been changed.
    package func open(with key: PhoneKey) throws -> Contents? {
        switch key {
        case .master(let master): return try vault?.decrypted(with: master).map(Contents.init(aegis:))
        case .password(let password):
            guard vault == nil else { return nil }
            do { return try contents(password: password) } catch {
                guard error.wantsPassword || error.cause == .damaged else { throw error }
                return nil
            }
        }
    }

    private func contents(password: String) throws(Unreadable) -> Contents {
        Contents(
            withoutIDs: try tryingEachForm(of: password) { form throws(Unreadable) in
                try ImportedAccounts(file: bytes, password: form)
            })
    }
}

extension PhoneBackup.Contents {
    fileprivate init(aegis database: Fields) throws {
        var builder = ImportBuilder(password: nil)
        try Aegis.read(database: database, isFromApp: true, into: &builder)
        let isOurBackup = database.has(Aegis.BackupSection.key)
        self.init(builder.imported) { account in
            guard account.details.uuid.isEmpty else { return account.details.uuid }
            // Prefer the id, which stays the same when the key changes. A uuid derived from the key does not.
            return isOurBackup ? Aegis.uuid(for: "id \(account.id)") : account.madeUUID
        }
        if isOurBackup {
            delivery.isFromMachine = true
            delivery.removed = try BackupContents(database: database).removed
        } else {
            let uuids: [String] = database.objects("entries").compactMap { $0.value("uuid") }
            delivery.unreadEntries = Set(uuids).subtracting(delivery.entries.map(\.details.uuid))
        }
    }

    /// An entry whose names are its own goes by them, so that a new key under those names is the same account's.
    fileprivate init(withoutIDs imported: ImportedAccounts) {
        let namesakes = Dictionary(grouping: imported.accounts, by: \.title)
        self.init(imported) {
            namesakes[$0.title]?.count == 1 ? Aegis.uuid(for: "names \($0.title)") : $0.madeUUID
        }
        delivery.goesByNames = true
        delivery.hasUnknownGaps = imported.skipped.contains(where: \.isLoss)
    }

    private init(_ imported: ImportedAccounts, uuid: (Account) -> String) {
        self.imported = imported
        delivery = Delivery(
            entries: imported.accounts.map { account in
                var entry = account
                entry.details.uuid = uuid(account)
                return entry
            })
        delivery.unreadFields = imported.unreadFields
    }
}
