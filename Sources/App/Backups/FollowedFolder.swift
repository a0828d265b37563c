import BackupPolicy
import Formats
import PhoneSync
import Platform
import Support

/// The folder that a phone's backups arrive in. It is only ever read.
struct FollowedFolder {
    struct Look {
        /// The vaults to apply, in order: at most one that is known to be the newest, and those whose age is in doubt.
        var news: [(vault: OpenedVault, isNewest: Bool)] = []
        /// Set if the phone seems to have gone on to backups that we cannot open.
        var failure: Failure?
    }

    /// Aegis keeps five, and can be told to keep thirty.
    private static let mostFiles = 64

    let path: String

    var name: String { Paths.abbreviated(path) }

    func newestVault() throws -> SealedVault {
        for file in try candidates() {
            if let vault = try sealed(file) { return vault }
        }
        throw Failure(.noPhoneBackup, ["folder": name])
    }

    func look(with link: inout PhoneLink, nowMilliseconds: Int) throws -> Look {
        var look = Look()
        var isNewest = true
        for file in try candidates() {
            guard let vault = try sealed(file) else { continue }
            defer { isNewest = false }
            guard !link.log.hasSeen(nonce: vault.nonce) else { continue }
            guard let opened = try vault.open(with: link.key) else {
                if isNewest && vault.slotIDs.isDisjoint(with: link.slots) {
                    look.failure = Failure(.otherVault, ["folder": name])
                }
                continue
            }
            // An empty vault is ignored, since it is far more likely a fault than a phone without accounts.
            guard !opened.imported.accounts.isEmpty else { continue }
            let age = link.log.admit(file, nonce: vault.nonce, nowMilliseconds: nowMilliseconds)
            if age == .newer { link.slots = vault.slotIDs }
            if age != .older {
                look.news.insert((opened, age == .newer), at: age == .newer ? 0 : look.news.count)
            }
        }
        return look
    }

    private func candidates() throws -> [PhoneFile] {
        guard Files.isDirectory(path) else { throw Failure(.phoneFolderMissing, ["folder": name]) }
        let files = try Files.listing(of: path).compactMap { name in
            Files.facts(of: "\(path)/\(name)").map { PhoneFile(name: name, modified: $0.modified) }
        }
        return Array(PhoneFile.candidates(among: files).prefix(Self.mostFiles))
    }

    /// Reads an encrypted vault. Returns nil for any other file, or one that is half written, and throws if it is
    /// unreadable.
    private func sealed(_ file: PhoneFile) throws(Failure) -> SealedVault? {
        let filePath = "\(path)/\(file.name)"
        guard let size = Files.facts(of: filePath)?.size, size <= Limits.backupBytes else { return nil }
        return try Files.readIfPresent(filePath, limit: Limits.backupBytes).flatMap {
            try? SealedVault(file: $0)
        }
    }
}
