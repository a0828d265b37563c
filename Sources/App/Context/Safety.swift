import BackupPolicy
import Config
import Keyring
import Platform
import Support

/// What every front end says about backups and lost accounts. None of it needs the keyring.
package struct Safety: Sendable {
    package let lastBackup: StateFile<BackupRecord>
    /// Nil while backups are off.
    package let folder: String?
    package let errands: [Errand]
    private let stateFolder: String

    package init(_ config: Config, stateFolder: String = Paths.state) {
        self.stateFolder = stateFolder
        lastBackup = StateFile(stateFolder + "/backup.json")
        folder = config.backupFolder.map(Paths.expanded)
        errands = (folder == nil ? [] : [.backup]) + (config.followedFolders.isEmpty ? [] : [.follow])
    }

    /// Why the errand failed when it was last run.
    package func fault(with errand: Errand) -> StateFile<Failure> {
        StateFile("\(stateFolder)/\(errand.rawValue)-trouble.json")
    }

    /// Those of the errands that are turned on.
    package func faults() throws(Failure) -> [Failure] {
        var troubles: [Failure?] = []
        for errand in errands { troubles.append(try fault(with: errand).read()) }
        return troubles.compactMap { $0 }
    }

    /// Runs an errand, and keeps its failure for whoever asks later.
    package func recording<Value>(_ errand: Errand, _ work: () throws -> Value) throws -> Value {
        do {
            let value = try work()
            try fault(with: errand).remove()
            return value
        } catch  where !(error is KeyringUnavailable) {
            // A disk that is too full for this is most likely the very failure.
            try? fault(with: errand).write(Failure(error))
            throw error
        }
    }

    /// "last on Sun 2027-03-14 15:09:26, in ~/Backups", or nil while backups are off.
    package func backupSummary(in calendar: LocalCalendar) throws(Failure) -> String? {
        guard let folder else { return nil }
        let when = try lastBackupTime().map { "last on \(calendar.stamp($0))" } ?? "none yet"
        return "\(when), in \(Paths.abbreviated(folder))"
    }

    package func lastBackupTime() throws(Failure) -> Int? {
        try lastBackup.read().flatMap {
            $0.folder == folder && Limits.times.contains($0.time) ? $0.time : nil
        }
    }

    /// The newest backup that is known to lack nothing, or else the newest that there is.
    package var backupToRestore: String? {
        // A record that cannot be read must not hide the folder.
        if let whole = (try? lastBackup.read())?.lastWhole, Files.exists(whole) { return whole }
        return folder.flatMap { folder in
            BackupNames.all(among: Files.entries(of: folder)).last.map { "\(folder)/\($0)" }
        }
    }

    package var pointerToBackup: String? {
        backupToRestore.map { "the newest backup is \(Paths.abbreviated($0))" }
    }

    /// For a keyring that is gone or broken, when the user most needs to hear that there is a backup.
    package func pointingToBackup(_ failure: Failure) -> Failure {
        guard let pointerToBackup else { return failure }
        return Failure("\(failure.message); \(pointerToBackup)", hint: failure.hint, remedy: failure.remedy)
    }

    /// "3 accounts that were in the keyring are gone; the newest backup is …".
    package func loss(of count: Int) -> Failure {
        let gone = count == 1 ? "that was in the keyring is gone" : "that were in the keyring are gone"
        return Failure(
            "\(count.counted("account")) \(gone); \(pointerToBackup ?? "there is no backup")",
            remedy: .restoreLost)
    }
}
