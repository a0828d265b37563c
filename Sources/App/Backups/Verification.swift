import BackupPolicy
import Context
import Formats
import Platform
import Support

/// The result of opening the newest backup with a password, and comparing it with the keyring.
package struct Verification: Sendable {
    package let path: String
    package let accounts: Int
    /// How many accounts the backup lacks, or has with an older note or counter.
    package let behind: Int

    /// Nil if the backup has all that the keyring has.
    package var gap: Failure? {
        behind == 0 ? nil : Failure(.backupBehind, ["count": behind])
    }

    package init(password: String, in context: Context) throws {
        let status = context.backupStatus
        guard let place = status.folder else { throw Failure(.backupsOff) }
        guard let folder = try BackupFolder(place, context.folders) else {
            throw Failure(.folderMissing, ["folder": Paths.abbreviated(place)])
        }
        let tag = try context.vault.installationTag()
        guard let name = (folder.names.last { $0.tag == tag } ?? folder.names.last)?.text else {
            throw Failure(.noBackup, ["folder": Paths.abbreviated(folder.path)])
        }
        path = "\(folder.path)/\(name)"
        let damage = Failure(.backupDamaged)
        guard let sealed = try folder.sealed(name) else { throw damage }
        let key: AegisKey
        do { key = try AegisKey(of: sealed, password: password) } catch {
            throw Failure(.notNewestPassword)
        }
        guard let backup = try key.open(sealed) else { throw damage }
        accounts = backup.accounts.count
        behind = try BackupContents.present(in: context).contents.accounts.count { !backup.holds($0) }
        let keyID = (try? status.setup.read())?.keyID
        try status.setup.set(
            BackupSetup(folder: Paths.portable(folder.path), passwordTime: context.now, keyID: keyID))
    }
}
