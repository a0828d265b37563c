import Access
import Accounts
import BackupPolicy
import Icons
import Platform
import Support
import Vault

/// All that deals with what earlier releases stored (docs/storage.md).
package enum Migrations {
    /// Version 1 stored one backup key under this id, for every installation that shared the keyring.
    package static let sharedBackupKeyID: String = "backups"

    /// A job's last failure. Released versions stored its English.
    struct StoredFailure: Codable {
        let value: JobFailure

        func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
    }

    /// Seals the pictures that version 1 kept in clear, named by their hash or their site.
    package static func sealPictures(in context: Context) throws {
        let locations = context.locations
        let folders = [locations.data + "/icons", locations.cache + "/icons", locations.cache + "/previews"]
        guard folders.contains(where: Files.exists) else { return }
        do {
            let loaded = [try context.vault.accounts(), try context.vault.accounts(.removed)]
            let sealed = try loaded.flatMap(\.value).flatMap {
                try seal(picturesOf: $0, in: folders, context.pictures)
            }
            // A file of no account may belong to one that is unreadable, lost or not synced yet.
            let isWhole = !loaded[0].value.isEmpty && loaded.allSatisfy { $0.lost == 0 && $0.faults.isEmpty }
            for folder in folders {
                let paths = Files.entries(of: folder).map { "\(folder)/\($0)" }
                for path in paths where isWhole || sealed.contains(path) { try Files.remove(path) }
                Files.removeIfEmpty(folder: folder)
            }
        } catch  where !(error is KeyringUnavailable) {
            context.warn(Failure(error).at("cannot encrypt the accounts' pictures"))
        }
    }

    /// Returns the paths of the files that it has taken.
    private static func seal(picturesOf account: Account, in folders: [String], _ pictures: PictureFolder)
        throws -> [String]
    {
        let sources: [(kind: PictureFolder.Kind, path: String?)] = [
            (.own, account.details.icon.map { "\(folders[0])/\($0.hex)" }),
            (.fetched, account.site.domain.map { "\(folders[1])/\($0).png" }),
        ]
        return try sources.compactMap { kind, path in
            guard let path, let bytes = try? Files.read(path, limit: IconPicture.mostBytes) else {
                return nil
            }
            try pictures.write(bytes, as: kind, of: account)
            return path
        }
    }
}

extension Migrations.StoredFailure {
    private struct Words: Decodable {
        let message: String
        let hint: String?
        let remedy: Remedy?
    }

    init(from decoder: any Decoder) throws {
        struct Other: Decodable { let other: [String: Words] }
        if let failure = try? JobFailure(from: decoder) {
            value = failure
            return
        }
        let words = try (try? Other(from: decoder).other["_0"]) ?? Words(from: decoder)
        value = .other(Failure(words.message, hint: words.hint, remedy: words.remedy))
    }
}
