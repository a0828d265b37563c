import BackupPolicy
import Config
import Folders
import Platform
import Support

/// What every front end knows about backups, following and lost accounts. None of it needs the keyring.
package struct BackupStatus: Sendable {
    /// Nil while backups are off.
    package let folder: String?
    package let followedFolders: [String]
    private let locations: Locations

    package init(_ config: Config, _ locations: Locations) {
        // A damaged record is ignored. The next backup rewrites it, with the folder from gets.toml.
        folder =
            (config.backupFolder ?? (try? locations.file(.backupSetup, of: BackupSetup.self).read())?.folder)
            .map(Paths.expanded)
        followedFolders = config.followedFolders.map(Paths.expanded)
        self.locations = locations
    }

    package var lastBackup: StateFile<BackupRecord> { locations.file(.lastBackup) }

    package var setup: StateFile<BackupSetup> { locations.file(.backupSetup) }

    /// The files that change when a job has run.
    package var files: [String] {
        [lastBackup.path, setup.path, phoneBackups.path, locations.path(of: .copies)]
            + BackgroundJob.allCases.map { file(of: $0).path }
    }

    /// Why a job that is turned on failed when it was last run.
    package func failure(of job: BackgroundJob) -> Failure? {
        guard job == .backup ? folder != nil : !followedFolders.isEmpty else { return nil }
        do { return try file(of: job).read()?.value } catch { return error }
    }

    package var failures: [Failure] { BackgroundJob.allCases.compactMap(failure) }

    package func record(_ failure: Failure?, of job: BackgroundJob) throws(Failure) {
        if let failure { try file(of: job).write(.init(value: failure)) } else { try file(of: job).remove() }
    }

    package var records: BackupScheduler.Records {
        var records = BackupScheduler.Records()
        records.backupFolder = folder
        records.followedFolders = followedFolders
        for job in BackgroundJob.allCases { records.failures[job] = failure(of: job) }
        // An unreadable record makes a backup due, and that backup rewrites it or reports why it cannot.
        records.lastBackup = try? lastBackup.read()
        return records
    }

    /// "last on Sun 2027-03-14 15:09:26, in ~/Backups", or nil while backups are off.
    package func backupSummary(in calendar: LocalCalendar) throws(Failure) -> Message? {
        guard let folder = folder.map(Paths.abbreviated) else { return nil }
        guard let time = try lastBackupTime() else {
            return Message("none yet, in {folder}", ["folder": folder])
        }
        return Message("last on {time}, in {folder}", ["time": calendar.stamp(time), "folder": folder])
    }

    package func lastBackupTime() throws(Failure) -> Int? {
        try lastBackup.read().flatMap {
            $0.folder == folder && Limits.times.contains($0.time) ? $0.time : nil
        }
    }

    /// Where the backups are, to be added to a failure of the keyring. Nil while they are off.
    package var pointerToBackup: Message? {
        folder.map {
            Message("your accounts can be recovered from {folder}", ["folder": Paths.abbreviated($0)])
        }
    }

    /// When the followed phones last wrote a backup that arrived here.
    package var lastPhoneBackup: Int? {
        // An unreadable record is ignored, since the next catch-up rewrites it.
        let times = (try? phoneBackups.read()) ?? [:]
        return followedFolders.compactMap { times[Paths.portable($0)] }.filter(Limits.times.contains).max()
    }

    /// Every folder from which a phone's backup has arrived on this installation.
    package var foldersFollowedHere: [String] {
        ((try? phoneBackups.read()) ?? [:]).keys.sorted().map(Paths.expanded)
    }

    package func record(phoneBackup time: Int?, in folder: String) throws(Failure) {
        var times = (try? phoneBackups.read()) ?? [:]
        times[Paths.portable(folder)] = time
        try phoneBackups.set(times)
    }

    /// "last backup on Sun 2027-03-14 15:09:26, in ~/Sync", or nil while no phone is followed.
    package func phoneSummary(in calendar: LocalCalendar) -> Message? {
        guard !followedFolders.isEmpty else { return nil }
        let folders = followedFolders.map(Paths.abbreviated).joined(separator: ", ")
        guard let time = lastPhoneBackup else {
            return Message("no backup yet, in {folders}", ["folders": folders])
        }
        return Message(
            "last backup on {time}, in {folders}", ["time": calendar.stamp(time), "folders": folders])
    }

    private var phoneBackups: StateFile<[String: Int]> { locations.file(.phoneBackups) }

    /// The failure that tells of accounts which are gone from the keyring.
    package func loss(of count: Int) -> Failure {
        guard let folder else { return Failure(.lostWithoutBackups, ["count": count]) }
        return Failure(.lostWithBackups, ["count": count, "folder": Paths.abbreviated(folder)])
    }

    private func file(of job: BackgroundJob) -> StateFile<Migrations.StoredFailure> {
        locations.file(job == .backup ? .backupFailure : .followFailure)
    }
}

extension BackupRecord {
    /// Whether its folder is missing or unmounted, which says nothing against the backup.
    package func isAway(from listing: FolderListing?) -> Bool {
        listing.map { folderIsMountPoint && !$0.isMountPoint } ?? true
    }

    package func isDamaged(in listing: FolderListing?) -> Bool {
        !isAway(from: listing) && listing?.files[name]?.stamp != stamp ?? []
    }
}
