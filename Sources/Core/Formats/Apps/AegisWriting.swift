import Accounts
import Crypto
internal import FoundationEssentials
import Sealing
import Support

extension Aegis {
    /// Writes a vault as Aegis exports it: plain, or with one password slot.
    static func write(
        _ accounts: [Account], pictures: IconPictures, catches: String?, backup: BackupSection? = nil,
        key: AegisKey?
    ) throws
        -> String
    {
        var database = Database(accounts, pictures: pictures, catches: catches)
        database.backup = backup
        guard let key else { return try JSON.encode(File(header: Header(), db: database)) + "\n" }
        let sealed = try SealedBox(
            sealing: Array(JSON.encode(database, style: .line).utf8), with: key.masterKey.secret)
        let header = Header(slots: [key.slot], params: Parameters(sealed))
        let recovery = backup?.recovery?.boxes(of: key.masterKey.secret.withBytes { Array($0) })
        return try JSON.encode(File(header: header, db: sealed.ciphertext.base64, recovery: recovery)) + "\n"
    }

    private struct File<Contents: Encodable>: Encodable {
        private enum CodingKeys: String, CodingKey {
            case version, header, db
            case recovery = "checkem-recovery"
        }

        let version = 1
        let header: Header
        let db: Contents
        /// The master key for each recovery key. It is no slot, since Aegis refuses a slot that it does not know.
        var recovery: [String: String]?
    }

    private struct Header: Encodable {
        private enum CodingKeys: CodingKey { case slots, params }

        var slots: [Slot]?
        var params: Parameters?

        /// Writes absent values as null, which is how readers recognise a plain vault.
        func encode(to encoder: any Encoder) throws {
            var container = encoder.container(keyedBy: CodingKeys.self)
            try container.encode(slots, forKey: .slots)
            try container.encode(params, forKey: .params)
        }
    }

    private struct Database: Encodable {
        private enum CodingKeys: String, CodingKey {
            case version, entries, groups
            case catches = "checkem-catches"
            case backup = "checkem-backup"
        }

        struct Group: Encodable {
            let uuid: String
            let name: String
        }

        let version = 3
        let entries: [WrittenEntry]
        let groups: [Group]
        let catches: String?
        var backup: BackupSection?

        init(_ accounts: [Account], pictures: IconPictures, catches: String?) {
            self.catches = catches
            var uuids: Set<String> = []
            entries = accounts.map { account in
                // Aegis refuses a vault in which two entries have one uuid, as copies of an item would.
                let isFirst = uuids.insert(account.aegisUUID.lowercased()).inserted
                return WrittenEntry(
                    account, uuid: isFirst ? account.aegisUUID : UUID().uuidString.lowercased(),
                    picture: account.details.icon.flatMap { pictures[$0] })
            }
            groups = Set(accounts.flatMap(\.details.groups)).sorted().map {
                Group(uuid: Aegis.uuid(ofGroup: $0), name: $0)
            }
        }
    }

    private static func uuid(ofGroup name: String) -> String { uuid(for: "group \(name)") }

    private struct WrittenEntry: Encodable {
        private enum CodingKeys: String, CodingKey {
            case type, uuid, name, issuer, note, favorite, groups, icon, info, checkem
            case iconType = "icon_mime"
            case iconHash = "icon_hash"
        }

        struct Info: Encodable {
            let secret: String
            let algo: String
            let digits: Int
            let period: Int?
            let counter: UInt64?
            let pin: String?
            /// Our own flag, set for an mOTP key that Aegis has no way to hold.
            let secretIsText: Bool?
        }

        let type: String
        let uuid: String
        let name: String
        let issuer: String
        let note: String
        let favorite: Bool
        let groups: [String]
        let icon: String?
        let iconType: String?
        let iconHash: String?
        let info: Info
        let checkem: Extras?

        init(_ account: Account, uuid: String, picture: IconPicture?) {
            let credential = account.credential
            let counts = account.credential.scheme == .hotp
            type = credential.scheme.rawValue
            self.uuid = uuid
            name = account.name
            issuer = account.issuer
            note = account.details.note.isEmpty ? account.labelPrefix ?? "" : account.details.note
            favorite = account.details.isFavourite
            groups = account.details.groups.map(Aegis.uuid(ofGroup:))
            icon = picture?.bytes.base64
            iconType = picture?.format.rawValue
            // Aegis hashes the MIME type together with the picture.
            iconHash = picture.map {
                (Array($0.format.rawValue.utf8) + $0.bytes).withUnsafeBytes(Algorithm.sha256.digest).hex
            }
            info = Info(
                secret: (credential.aegisKey ?? credential.key).base32, algo: credential.algorithmName,
                digits: credential.digits,
                period: counts ? nil : credential.period, counter: counts ? account.counter : nil,
                pin: credential.pin?.withBytes { String(decoding: $0, as: UTF8.self) },
                secretIsText: credential.aegisKey == nil ? true : nil)
            checkem = Extras(of: account, hasPicture: picture != nil)
        }
    }
}
