import Support

/// The state machine that decides when a background job is due, retried or reported. It reads no clock and
/// performs no I/O. Times are Unix milliseconds.
package struct BackupScheduler {
    /// What an open keyring holds.
    package struct Contents: Equatable, Sendable {
        let digest: ContentDigest
        let hasBackupKey: Bool
        let lost: Int

        package init(digest: ContentDigest, hasBackupKey: Bool, lost: Int) {
            self.digest = digest
            self.hasBackupKey = hasBackupKey
            self.lost = lost
        }
    }

    /// What the config and the state files say.
    package struct Records: Equatable, Sendable {
        package var backupFolder: String?
        package var followedFolders: [String] = []
        /// The last backup, or nil if its file is gone or damaged.
        package var lastBackup: BackupRecord?
        package var failures: [BackgroundJob: Failure] = [:]

        package init() {}
    }

    package enum Event {
        /// The contents are nil if the keyring is closed.
        case keyringRead(Contents?)
        case recordsRead(Records)
        case phoneFolderChanged
        case jobEnded(BackgroundJob, Failure?)
        case woke
    }

    package enum Effect: Equatable {
        case run(BackgroundJob)
        /// A nil failure withdraws the warning.
        case warn(BackgroundJob, Failure?)
        /// A count of zero withdraws the warning.
        case warnOfLoss(count: Int)
        case setAlarm(Int?)
    }

    private struct Job {
        static let firstPauses = Backoff(first: 1000, longest: 120_000)

        /// The interval from the job's request until it may start. Setting the clock back ends the wait.
        var wait: Range<Int>?
        var isRunning = false
        var pauses = firstPauses
        var failure: Failure?
    }

    /// The delay before a job starts, since an import or a sync makes many changes in a row.
    private static let settling = 1000

    private var contents: Contents?
    private var records = Records()
    private var jobs: [BackgroundJob: Job] = [.backup: Job(), .follow: Job()]
    /// The contents and folder of the last backup request. They are requested only once, whatever the outcome.
    private var reason: (contents: Contents, folder: String)?
    private var lost = 0
    private var effects: [Effect] = []

    package init() {}

    /// The last failure of each job that is turned on.
    package var failures: [Failure] {
        BackgroundJob.allCases.compactMap { jobs[$0]?.failure }.filter { $0.isWorthTelling(lost: lost) }
    }

    package mutating func handle(_ event: Event, at now: Int) -> [Effect] {
        apply(event, at: now)
        planBackup(at: now)
        for job in BackgroundJob.allCases {
            if !isOn(job) { set(nil, for: job) }
            if !isOn(job) || contents == nil { jobs[job]?.wait = nil }
            guard jobs[job]?.wait?.contains(now) == false, jobs[job]?.isRunning == false else { continue }
            jobs[job]?.wait = nil
            jobs[job]?.isRunning = true
            effects.append(.run(job))
        }
        let waits = jobs.values.filter { !$0.isRunning }.map(\.wait?.upperBound)
        defer { effects = [] }
        return effects + [.setAlarm(waits.compactMap(\.self).min())]
    }

    private mutating func apply(_ event: Event, at now: Int) {
        switch event {
        case .keyringRead(let new):
            // Retry a failed sync now, since whatever the user does to fix it also changes the keyring.
            if contents == nil || jobs[.follow]?.failure != nil || lost > 0 && new?.lost == 0 {
                request(.follow, at: now)
            }
            contents = new
            guard let count = new?.lost, count != lost else { return }
            if count > lost || count == 0 { effects.append(.warnOfLoss(count: count)) }
            lost = count
        case .recordsRead(let new):
            if new.followedFolders != records.followedFolders { request(.follow, at: now) }
            // Do not warn: a job that the user ran has reported to them, and a running one of ours will report soon.
            for job in BackgroundJob.allCases
            where new.failures[job] != records.failures[job] && jobs[job]?.isRunning == false {
                set(new.failures[job], for: job)
            }
            records = new
        case .phoneFolderChanged: request(.follow, at: now)
        case .jobEnded(let job, let failure):
            jobs[job]?.isRunning = false
            guard isOn(job), contents != nil else { return }
            // The warning about lost accounts takes priority, and recovering fixes this failure too.
            let isExplained = failure?.isWorthTelling(lost: lost) == false
            if let failure, !failure.isLike(jobs[job]?.failure), !isExplained {
                effects.append(.warn(job, failure))
            }
            set(isExplained ? nil : failure, for: job)
            if failure?.needsUser == false, let pause = jobs[job]?.pauses.next() {
                request(job, at: now, after: pause)
            }
        case .woke: break
        }
    }

    /// Asks for a backup if one is due.
    private mutating func planBackup(at now: Int) {
        guard let contents, let folder = records.backupFolder, !contents.digest.isEmpty else {
            reason = nil
            return
        }
        let isDue = BackupRecord.isDue(after: records.lastBackup, of: contents.digest, in: folder)
        guard isDue || !contents.hasBackupKey || jobs[.backup]?.failure != nil else {
            reason = nil
            jobs[.backup]?.wait = nil
            return
        }
        if reason?.contents != contents || reason?.folder != folder { request(.backup, at: now) }
        reason = (contents, folder)
    }

    private func isOn(_ job: BackgroundJob) -> Bool {
        job == .backup ? records.backupFolder != nil : !records.followedFolders.isEmpty
    }

    private mutating func request(_ job: BackgroundJob, at now: Int, after pause: Int = settling) {
        jobs[job]?.wait = now..<now + pause
    }

    private mutating func set(_ failure: Failure?, for job: BackgroundJob) {
        if failure == nil, jobs[job]?.failure != nil {
            effects.append(.warn(job, nil))
            jobs[job]?.pauses = Job.firstPauses
        }
        jobs[job]?.failure = failure
    }
}
