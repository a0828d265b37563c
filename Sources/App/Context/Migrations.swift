import Access
import Accounts
import BackupPolicy
import Icons
import Platform
import Support
import Vault

// The part of the migrations that needs files or the keyring.
extension Migrations {
    /// A job's last failure, in today's form or an earlier one.
    struct StoredFailure: Codable {
        let value: Failure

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
            context.warn(Failure(error).at(.cannotSealPictures))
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

    /// Version 2 stored `{"CODE": VALUES}`, or English under the code `other`. Version 1 stored English alone.
    init(from decoder: any Decoder) throws {
        if let failure = try? Failure(from: decoder) {
            value = failure
        } else if let (name, values) = try? [String: [String: Message.Value]](from: decoder).first,
            let code = Failure.Code(rawValue: name)
        {
            value = Failure(code, values)
        } else {
            let words =
                try (try? [String: [String: Words]](from: decoder)["other"]?["_0"]) ?? Words(from: decoder)
            value = Failure(
                saying: .verbatim(words.message), hint: words.hint.map(Message.verbatim), remedy: words.remedy
            )
        }
    }
}
