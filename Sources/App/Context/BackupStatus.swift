import BackupPolicy
import Config
import Platform
import Support

/// What every front end knows about backups, following and lost accounts. None of it needs the keyring.
package struct BackupStatus: Sendable {
    /// A job's last failure on disk. Some stored files hold only its words.
    private struct StoredFailure: Codable {
        let value: JobFailure

        init(_ value: JobFailure) { self.value = value }

        init(from decoder: any Decoder) throws {
            value = try (try? JobFailure(from: decoder)) ?? .other(Failure(from: decoder))
        }

        func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
    }

    /// Nil while backups are off.
    package let folder: String?
    package let followedFolders: [String]
    private let locations: Locations

    package init(_ config: Config, _ locations: Locations) {
        folder = config.backupFolder.map(Paths.expanded)
        followedFolders = config.followedFolders.map(Paths.expanded)
        self.locations = locations
    }

    package var lastBackup: StateFile<BackupRecord> { StateFile(locations.lastBackup) }

    /// The files that change when a job has run.
    package var files: [String] { [lastBackup.path] + BackgroundJob.allCases.map { file(of: $0).path } }

    /// Why a job that is turned on failed when it was last run.
    package func failure(of job: BackgroundJob) -> JobFailure? {
        guard job == .backup ? folder != nil : !followedFolders.isEmpty else { return nil }
        do { return try file(of: job).read()?.value } catch { return .other(error) }
    }

    package var failures: [Failure] { BackgroundJob.allCases.compactMap { failure(of: $0)?.failure } }

    package func record(_ failure: JobFailure?, of job: BackgroundJob) throws(Failure) {
        if let failure { try file(of: job).write(StoredFailure(failure)) } else { try file(of: job).remove() }
    }

    package var records: BackupScheduler.Records {
        var records = BackupScheduler.Records()
        records.backupFolder = folder
        records.followedFolders = followedFolders
        for job in BackgroundJob.allCases { records.failures[job] = failure(of: job) }
        // Without a record a backup is due, which writes a new one or says why it cannot.
        records.lastBackup = (try? lastBackup.read()).flatMap { Files.exists($0.path) ? $0 : nil }
        return records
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

    /// Adds the newest backup to a failure of the keyring, when the user most needs to hear of it.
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

    private func file(of job: BackgroundJob) -> StateFile<StoredFailure> {
        StateFile(locations.failure(ofJob: job.rawValue))
    }
}
