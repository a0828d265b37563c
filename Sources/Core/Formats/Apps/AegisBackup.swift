import Accounts
import BackupPolicy
import Gets
import Sealing
import Support

extension Aegis {
    /// The section that our backups hold beside `entries`, under a key that Aegis ignores (docs/storage.md).
    struct BackupSection: Codable {
        struct Item: Codable {
            let id: String
            let uri: String
        }

        static let key = "checkem-backup"

        private let accounts: [Item]
        private let removed: [Item]
        /// The pictures that no entry carries, in base64.
        private let pictures: [String]
        private let config: String?
        private let phones: [String: String]
        private let lost: [String]
        private let lock: Bool
        let recovery: [RecoveryRecipient]?

        init(_ contents: BackupContents, besidePicturesOf entries: [Account]) {
            let written = Set(entries.compactMap(\.details.icon))
            accounts = contents.accounts.map { Item(id: $0.id, uri: $0.storedURI) }
            removed = contents.removed.map { Item(id: $0.id, uri: $0.storedURI) }
            pictures = contents.pictures.filter { !written.contains($0.key) }.map(\.value.bytes.base64)
            config = contents.config
            phones = contents.phones
            // Stored as text, since Java's JSON readers would round such large numbers.
            lost = contents.lost.map { String($0) }
            lock = contents.hasLock
            recovery = contents.recoveryRecipients.isEmpty ? nil : contents.recoveryRecipients
        }

        /// Copies the section into `contents`. An unreadable item is counted and skipped.
        fileprivate func fill(_ contents: inout BackupContents) {
            func read(_ item: Item) -> Account? {
                var account = try? Account(uri: item.uri)
                account?.id = item.id
                return account
            }
            contents.accounts = accounts.compactMap(read)
            contents.removed = removed.compactMap(read)
            contents.unreadItems +=
                accounts.count + removed.count - contents.accounts.count - contents.removed.count
            for picture in pictures.compactMap(IconPicture.init(base64:)) {
                contents.pictures[picture.hash] = picture
            }
            contents.config = config
            contents.phones = phones
            contents.lost = Set(lost.compactMap { UInt64($0) })
            contents.hasLock = lock
            contents.recoveryRecipients = recovery ?? []
        }
    }
}

extension BackupContents {
    /// Reads the database of any vault.
    init(database: Fields) throws {
        self.init()
        if let section: Aegis.BackupSection = database.value(Aegis.BackupSection.key) {
            section.fill(&self)
            let icons = database.objects("entries").compactMap { $0.value("icon", as: String.self) }
            for picture in Set(icons).compactMap(IconPicture.init(base64:)) {
                pictures[picture.hash] = picture
            }
        } else {
            var builder = ImportBuilder(password: nil)
            try Aegis.read(entriesOf: database, isFromApp: false, into: &builder)
            accounts = builder.imported.accounts
            pictures = builder.imported.pictures
            // A section that cannot be read is from a later version, and may hold anything.
            unreadItems = builder.imported.skipped.count + (database.has(Aegis.BackupSection.key) ? 1 : 0)
            isPartial = true
        }
        do { catches = try StoredCatches.decode(database.value("checkem-catches") ?? "") } catch {
            unreadItems += 1
        }
    }
}

extension Account {
    /// Whether the Aegis app can hold this account. On its first run, one bad entry makes it refuse the whole vault.
    var suitsAegis: Bool {
        ![.sha224, .sha384].contains(credential.algorithm) && credential.aegisKey != nil
            && !credential.lacksPIN
            && credential.period <= Int32.max / 1000 && counter <= Int64.max
    }
}
