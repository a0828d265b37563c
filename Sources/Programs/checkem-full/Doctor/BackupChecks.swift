import Access
import BackupPolicy
import Backups
import Context
import Folders
import Names
import OpenVault
import Platform
import Support
import Wording

extension Checkup {
    func backups() throws -> String {
        let backups = context.backupStatus
        guard let summary = try backups.backupSummary(in: .system())?.text else {
            guard try context.accountsLastSeen() > 0 else {
                return "off, with nothing to back up"
            }
            throw Advice(failure: Failure("your accounts have no backup", remedy: .setUpBackups))
        }
        let check = Result { try AutomaticBackup(context).isLastSound() }.mapError { Failure($0) }
        let missingKey: Failure? =
            if case .failure(let failure) = check, failure.code == .noBackupKey { failure } else { nil }
        if let failure = backups.failure(of: .backup) ?? missingKey {
            try standBack(for: failure)
            throw Failure(
                "\(failure.message); \(summary)", hint: failure.advice ?? "fix that, and checkemd catches up")
        }
        if case .failure(let failure) = check, failure.code == .folderSilent { throw failure }
        // Whatever is wrong with the keyring has a line of its own.
        guard case .success(let isSound) = check else { return summary }
        guard let isSound else {
            guard try backups.lastBackupTime() != nil else { return summary }
            throw Advice(failure: Failure("\(summary), but it is not there now", hint: "mount its drive"))
        }
        guard isSound else {
            throw Failure("the newest backup is damaged or gone; \(summary)", remedy: .backUpNow)
        }
        return summary
    }

    func phone() throws -> String {
        if let failure = context.backupStatus.failure(of: .follow) {
            try standBack(for: failure)
            throw failure
        }
        for folder in context.backupStatus.followedFolders {
            _ = try context.folders.list(folder, suffixes: [])
        }
        let disputed = (try? vault.get())?.accounts.count(where: \.isDisputed) ?? 0
        guard disputed == 0 else { throw Advice(failure: Failure(.keysDisputed, ["count": disputed])) }
        return context.backupStatus.phoneSummary(in: .system())?.text ?? ""
    }

    func copies() throws -> String {
        // Whatever is wrong with the keyring or the lock has a line of its own.
        guard let vault = try? vault.get() else {
            return "not known until the accounts can be read"
        }
        let alone = Protection(context).onlyHere(among: vault.accounts)
        guard !alone.isEmpty else { return "no account exists only on this disk" }
        let mostNames = 10
        let titles = alone.prefix(mostNames).map(\.title) + (alone.count > mostNames ? ["…"] : [])
        let names = vault.allows(.names) ? titles.joined(separator: ", ") : ""
        throw Advice(failure: Failure(.onlyOnThisDisk, ["count": alone.count, "accounts": names]))
    }

    /// While accounts are lost, it throws mere advice, since the keyring's line already says what to do.
    private func standBack(for failure: Failure) throws {
        guard failure.followsFromLoss, (try? vault.get().loaded.lost) ?? 0 > 0 else {
            return
        }
        throw Advice(failure: Failure("this resumes once you have recovered"))
    }
}
